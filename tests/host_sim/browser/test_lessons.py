"""Inside, the lessons and the editor, in a real browser."""

import io
import json
import re
import zipfile
import zlib

import pytest
from PIL import Image

from host_sim.sprite_file import sprite_of
from tests.conftest import ROOT
from tests.support.browser_tab import files_in, until
from tests.support.web_host import SERIAL_PORT
from tools.building.images.out_folder import write_files

pytestmark = pytest.mark.xdist_group("browser")

BLINKER = """import time
from machine import Pin
led = Pin("LED", Pin.OUT)
def nap():
    time.sleep(0.05)
    raise ValueError
while True:
    led.toggle()
    litter = bytearray(5_000_000)
    print("blink", time.ticks_ms() // 50)
    try:
        nap()
    except ValueError:
        pass
"""
ECHO = """from firmware.system.program import run_program
TASK_ECHO, AGAIN = 1, 100
def set_up(kit):
    kit.kernel.add_task(TASK_ECHO, 0, lambda signal, value: kit.kernel.post(TASK_ECHO, AGAIN))
    kit.kernel.post(TASK_ECHO, AGAIN)
    print("echoing")
run_program(set_up)
"""
CHECKSUMS = """import os
from binascii import crc32
import firmware.gui.sprite
import helper
print({name: crc32(open(name, "rb").read()) for name in os.listdir() if ".sprite" in name})
helper.fail()
"""
# It has got hold of the simulator's own ways to the page, and uses them.
CURIOUS = """import sys
open("note.txt", "w").write("x")
worker = sys.modules["host_sim.front_ends.browser.worker"]
worker.send('{"save": {"expected": {}, "files": {}}, "versus": true, "imported": '
            '{"replaced": "00", "summary": ["x"]}}', 0, 0, 0)
print("ran")
print(worker.say.constructor("return typeof indexedDB + ' reached'")())
"""


def test_inside_slows_stops_and_steps_one_signal_by_keyboard_alone(open_tab):
    tab = open_tab(saves={"settings": {"seen_controls": 1, "silent": 1}})
    page, rows = tab.page, tab.page.locator("#signals tr")
    tab.start_game()
    assert (tab.text("#tasks"), rows.count()) == ("", 0)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    tab.wait_for_text("#phase", "MOVING")
    tab.wait_for_text("#tasks", "TIME_TICK")

    def step():
        count = rows.count()
        page.locator("#step").press("Enter")
        until(lambda: rows.count() > count)
        assert len({tab.state()["time_ms"] for _ in range(5)}) == 1
        assert rows.count() == count + 1
        return rows.first.locator("td").all_text_contents()[1:4]

    page.locator("#stop-time").press("Enter")
    until(lambda: len({tab.state()["time_ms"] for _ in range(5)}) == 1)
    until(lambda: step() == ["timer", "screen", "TIME_TICK"])
    assert tab.text(".queued") == "BLOCK_MOVE_DOWN"
    row = tab.state()["piece"]["cells"][0][1]
    assert step() == ["screen", "block", "BLOCK_MOVE_DOWN"]
    assert tab.state()["piece"]["cells"][0][1] == row + 1

    page.select_option("#speed", "0.01")
    start = tab.state()["time_ms"]
    page.locator("#stop-time").press("Enter")
    assert 0 < [tab.state()["time_ms"] for _ in range(6)][-1] - start < 20
    page.locator("[aria-controls=inside]").press("Enter")
    tab.wait_for(lambda state: state["piece"]["cells"][0][1] > row + 1)
    assert rows.count() == 0


def test_a_lesson_has_its_exercise_in_sight_and_its_first_signals_can_be_stepped(open_tab):
    tab = open_tab()
    page, rows = tab.page, tab.page.locator("#signals tr")
    tab.click("Lessons")
    page.select_option("#lesson", "lesson_3_jukebox")
    assert "import Dialog" in tab.text(".exercise")
    assert tab.text("[data-pin=left]") == "GP10" and tab.is_in_sight("[data-pin=left]")
    page.click(".exercise a")
    tab.wait_for_text(".cm-content", "def answer(self, yes: bool)")
    tab.click("API")
    assert "timers.set(" in tab.text("#api")
    tab.click("Lesson")
    tab.click("main.py")

    tab.click("Step through")
    until(lambda: page.locator(".queued").all_text_contents() == ["SCREEN_ENTRY"])
    assert rows.count() == 0
    line_height = page.locator(".cm-line").first.bounding_box()["height"]
    assert page.locator("#editor").bounding_box()["height"] >= 20 * line_height
    assert all(map(tab.is_in_sight, ("#editor", ".exercise", "#panel", "#signal-table")))

    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    tab.wait_for_text("#presses", "4")
    page.check("#hide-sound")
    tab.click("Go on")
    tab.wait_for_text("#signals", "SCREEN_FRAME")
    assert tab.text("#signals").count("BUTTON_PRESSED") == 4
    assert tab.state()["program_screen"] == "song" and "SOUND" not in tab.text("#signals")
    page.uncheck("#hide-sound")
    tab.wait_for_text("#signals", "SOUND")

    tab.click("Inside")
    tab.run(ECHO)
    tab.wait_for_text("#output", "echoing")
    tab.click("Inside")
    tab.wait_for_text("#signals", "echoechoAGAIN")
    tab.click("Stop")
    assert (tab.text("#tasks"), rows.count(), tab.text("#time")) == ("", 0, "–")


def test_an_edit_is_kept_and_can_be_had_back_after_original(open_tab):
    source = (ROOT / "examples" / "lesson_2_metronome.py").read_text()
    edited = 'print("<b>mine</b>")\n' + source
    as_in_release_1_1 = {"lesson": "lesson_2_metronome", "edits/lesson_2_metronome": "# old\n"}
    tab = open_tab(kept=as_in_release_1_1)
    tab.click("Lessons")
    tab.wait_for_text(".cm-content", "# old")
    assert "Try: " in tab.text("#lesson-text") and "TASK_TEMPO" in tab.text("#lesson-text")
    tab.type_program(edited)
    tab.click("Original")
    tab.page.keyboard.press("ControlOrMeta+z")
    assert "mine" in tab.text(".cm-content")
    tab.click("Original")
    tab.page.select_option("#lesson", "lesson_1_blink")
    tab.page.reload()
    tab.click("Lessons")
    tab.page.select_option("#lesson", "lesson_2_metronome")
    assert files_in(tab.download("Download")) == {"metronome/main.py": source.encode()}
    tab.click("Bring it back")
    assert files_in(tab.download("Download")) == {"metronome/main.py": edited.encode()}
    tab.click("Run")
    tab.wait_for_text("#output", "<b>mine</b>")
    tab.click("Inside")
    tab.wait_for_text("#tasks", "tempo")
    tab.key("ArrowRight")
    tab.wait_for_text("#signals", "tempobeatTEMPO_CHANGED")


def test_errors_show_their_line_and_any_loop_can_be_stopped(open_tab):
    tab = open_tab({"viewport": {"width": 768, "height": 1024}})
    tab.click("Lessons")

    in_set_up = "from firmware.system.program import run_program\n\nrun_program(lambda kit: 1 // 0)"
    for source, fault in (
        ("x = 1\nx x\n", "2: SyntaxError"),
        (in_set_up, "3: ZeroDivisionError"),
        (re.sub(".*add_task.*\n", "", ECHO), "4: ValueError"),  # found only by the loop
        ("import time\ndef again(): time.sleep_ms(10); again()\nagain()", "2: RuntimeError"),
    ):
        tab.run(source)
        tab.wait_for_text("#fault", f"Line {fault}")
        assert tab.text(".faulty") == source.split("\n")[int(fault[0]) - 1]
        tab.wait_for_text("#status", "crashed")
        assert tab.is_in_sight("#fault") and tab.is_in_sight("#status")
        if source == in_set_up:
            until(lambda: tab.shows("THE PAGE SHOWS"))
            tab.page.select_option("#lesson", "lesson_2_metronome")
            assert tab.text("#fault") == tab.text("#output") == ""
    for loop in ("while True: pass", "for _ in range(1 << 29): sum(range(9999))"):
        tab.run(f"print('in', {len(loop)})\n{loop}")
        tab.wait_for_text("#output", f"in {len(loop)}")
        assert tab.text("#fault") == ""
        tab.click("Stop")
        until(lambda: tab.text("#status") == "Stopped" and not tab.page.workers)
    tab.run(BLINKER)
    for glow in "101":
        until(
            lambda glow=glow: f"--glow: {glow}" in (tab.page.get_attribute("#led", "style") or "")
        )
    tab.wait_for_text("#output", "blink 60\n")  # neither the heap nor the stack has filled up
    tab.click("Back to Tetris")
    tab.wait_for_screen("menu")


def png(image):
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def test_a_project_of_files_and_pictures_goes_to_a_folder_and_back(open_tab, tetris, tmp_path):
    tab = open_tab(kept={"lesson": "lesson_5_meteors"})
    tab.click("Lessons")
    tab.click("Run")
    until(lambda: tab.shows("ROTATE: FIRE"))

    grey = Image.linear_gradient("L").crop((0, 0, 7, 256))
    ink = Image.merge("LA", (Image.new("L", grey.size), grey))
    pictures = {"grey": grey, "ink": ink, "palette": grey.convert("RGB").quantize(4)}
    pictures["deep"] = grey.convert("I").point(lambda level: level * 257).convert("I;16")
    for name, image in pictures.items():
        tab.choose_file("#own-files", f"{name}.png", png(image))
        tab.wait_for_text("#preview", f'Sprite("{name}.png")')
    for name, data, reason in (
        ("huge.png", png(Image.new("1", (1025, 1))), "too large for a sprite"),
        ("cut.png", png(grey)[:30], "cannot be read"),
        ("much.bin", bytes(300_000), "limit of 256 KiB"),
    ):
        tab.choose_file("#own-files", name, data)
        tab.wait_for_text("#notice", reason)
    tab.click("Add a file")
    tab.page.keyboard.insert_text("helper")
    tab.page.keyboard.press("Enter")
    tab.wait_for_text("#files [aria-current=true]", "helper.py")
    tab.type_program("def fail():\n    1 // 0\n")

    download = tab.download("Download")
    write_files(files_in(download), tmp_path)
    (tmp_path / "script.txt").write_text("wait 300\nstate")
    printed = tetris("run", tmp_path / "script.txt", "--main", tmp_path / "meteors" / "main.py")[1]
    assert json.loads(printed)["program_screen"] == "title"

    tab.choose_file("#project-files", "copy.zip", download)
    tab.wait_for_text("optgroup[label='Your projects']", "meteors")
    assert files_in(tab.download("Download")) == files_in(download)
    tab.run(CHECKSUMS)
    tab.wait_for_text("#fault", "Line 2 of helper.py: ZeroDivisionError")
    assert tab.text(".faulty") == "    1 // 0"
    on_pc = {f"{path.stem}.sprite": sprite_of(path) for path in tmp_path.glob("*/*.png")}
    assert len(on_pc) == 7
    for name, sprite in on_pc.items():
        assert f"'{name}': {zlib.crc32(sprite)}" in tab.text("#output")

    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("main.py", bytes(20_000_000))
    for data, reason in ((bomb.getvalue(), "is larger than"), (b"PK", "is damaged")):
        tab.choose_file("#project-files", "odd.zip", data)
        tab.wait_for_text("#notice", f"odd.zip {reason}")


def test_a_link_is_shown_first_and_reaches_neither_storage_nor_a_board(open_tab, host):
    tab = open_tab(before=SERIAL_PORT)
    tab.click("Lessons")
    tab.type_program(CURIOUS)
    tab.click("Share…")
    link = tab.page.input_value("dialog input")
    tab.click("Cancel")
    tab.type_program("# my own work")
    tab.wait_for_screen("menu")
    tab.page.goto("about:blank")
    tab.page.goto(link)
    tab.wait_for_text(".cm-content", "note.txt")
    assert tab.wait_for_screen("menu") and tab.text("#output") == ""
    kept = tab.kept()

    tab.click("Run")
    tab.wait_for_text("#fault", "may not use JavaScript")
    assert tab.text("#output") == "ran\n"
    assert tab.kept() == kept and tab.page.locator(".kit").count() == 1
    tab.click("Put this program on a board")
    assert "came in a link" in tab.text("dialog") and "board.bin" not in host.asked_for
    tab.click("Close")
    tab.click("Keep a copy")
    assert [text for key, text in tab.kept().items() if key.startswith("edits/own")] == [CURIOUS]
    assert tab.kept()["edits/lesson_1_blink"] == "# my own work"
    tab.page.evaluate("link => { location.href = link; }", link[:-40])
    tab.wait_for_text("#notice", "cut short")


def test_no_text_sends_the_reader_to_a_shell(site):
    course = json.loads(zlib.decompress((site / "lessons.bin").read_bytes()))
    assert all("Try:" in lesson["text"] for lesson in course["lessons"])
    texts = [course["api"], *(lesson["text"] for lesson in course["lessons"])]
    texts += [(site / name).read_text("utf-8") for name in ("index.html", "main.js")]
    command = r"tetris (run|play|flash|check|scores|new|web)|make (play|flash)|pytest|mpremote"
    assert re.findall(command, "".join(texts)) == []
