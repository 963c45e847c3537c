"""The site in real Chromium. One build and one browser serve all these tests."""

import base64
import io
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import urlopen

import pytest
from PIL import Image

from host_sim.scripting.script import parse_script
from tests.conftest import ROOT
from tests.support.browser_tab import DESKTOP, PHONE, Tab, stored_saves, until
from tests.support.save_files import FORMAT_1, sealed
from tools.web.chromium import headless_chromium, what_is_missing
from tools.web.site import write_site

pytestmark = [
    pytest.mark.xdist_group("browser"),
    pytest.mark.skipif(bool(what_is_missing()), reason=f"needs {what_is_missing()}"),
]

SEEN = {"settings": {"seen_controls": 1}}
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


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "any" / "folder"
    write_site(folder)
    return folder


@pytest.fixture(scope="module")
def address(site):
    class PlainHost(SimpleHTTPRequestHandler):
        extensions_map = {".wasm": "application/octet-stream"}

        def log_message(self, *_):
            pass

    handler = partial(PlainHost, directory=site.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/any/folder/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    # A page lives too briefly here for optimised WebAssembly to pay.
    with headless_chromium("--js-flags=--liftoff-only") as browser:
        yield browser


@pytest.fixture
def open_tab(browser, address):
    """All tabs of a test share their storage. None may fail, or ask for anything from elsewhere."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith((address, "data:", "blob:")):
            faults.append(request.url)

    def open_tab(device=DESKTOP, saves=SEEN, before=""):
        if not contexts:
            item = {"name": "ak-tetris/flash/tetris", "value": stored_saves(saves)}
            origins = [{"origin": address.removesuffix("/any/folder/"), "localStorage": [item]}]
            contexts.append(browser.new_context(**device, storage_state={"origins": origins}))
            contexts[0].on("request", note_request)
        page = contexts[0].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.add_init_script(before)
        page.goto(address + "?seed=7")
        return Tab(page)

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


def cells_in(state):
    return sum(len(row.replace(".", "")) for row in state["stack"])


def test_the_site_is_small_and_replaces_only_its_own_files(site, tmp_path, tetris):
    assert sum(path.stat().st_size for path in site.iterdir()) < 2_000_000
    (site / "CNAME").write_text("mine")
    status, output, _ = tetris("web", "--out", site)
    assert status == 0 and "Nintendo" in output
    assert (site / "CNAME").read_text() == "mine"
    (tmp_path / "index.html").write_text("mine")
    status, _, errors = tetris("web", "--out", tmp_path)
    assert (status, [path.read_text() for path in tmp_path.iterdir()]) == (2, ["mine"])
    assert "index.html would be overwritten" in errors


def test_play_serves_the_page_on_loopback_until_ctrl_c(tetris, monkeypatch):
    seen = []

    def visit(url):
        seen.extend([url, urlopen(url).read()])
        raise KeyboardInterrupt

    monkeypatch.setattr("webbrowser.open", visit)
    assert tetris("play", "--browser", "--http-port", 0, "--seed", 3)[0] == 0
    assert seen[0].startswith("http://127.0.0.1:") and seen[0].endswith("/?seed=3")
    assert b"<title>AK Tetris" in seen[1]


def test_a_whole_game_by_keys_leaves_a_score_that_outlasts_a_reload(open_tab):
    tab = open_tab(saves={"settings": {"seen_controls": 1, "rules": "modern"}})
    left = tab.start_game()["piece"]["cells"][0][0]
    assert tab.key("ArrowLeft")["piece"]["cells"][0][0] == left - 1
    tab.page.keyboard.down("ArrowLeft")  # rolling from one arrow to the other is no chord
    tab.key("ArrowRight")
    tab.page.keyboard.up("ArrowLeft")
    assert cells_in(tab.wait_ms(100)) == 0
    while (state := tab.key("Space"))["status"] == "GAME_ON":
        pass
    assert state["score"] > 0
    tab.wait_ms(500)
    tab.page.reload()
    assert tab.state()["charts"]["modern"] == [state["score"]]


def test_two_thumbs_drop_a_piece_on_a_phone_and_the_first_touch_starts_the_sound(open_tab):
    spy = """window.volumes = [];
        AudioParam.prototype.setTargetAtTime = (volume) => volumes.push(volume)"""
    tab = open_tab(PHONE, {"settings": {"seen_controls": 1, "turns": 1}}, spy)
    page = tab.page
    tab.wait_ms(200)
    assert page.evaluate("volumes") == []
    tab.start_game(lambda: page.tap("[data-button=rotate]"))
    until(lambda: any(page.evaluate("volumes")))
    boxes = [page.locator(f"[data-button={side}]").bounding_box() for side in ("left", "right")]
    assert all(min(box["width"], box["height"]) >= 88 for box in boxes)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    glass = page.locator("#panel").bounding_box()
    assert (glass["width"] % 64, glass["height"]) == (0, 2 * glass["width"])
    assert glass["y"] + glass["height"] < boxes[0]["y"] < 700 - boxes[0]["height"]

    thumbs = [{"id": n, "x": box["x"] + 50, "y": box["y"] + 50} for n, box in enumerate(boxes)]
    screen = page.context.new_cdp_session(page)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": thumbs})
    state = tab.wait_for(cells_in)  # by soft drop, since gravity takes 10 s
    assert page.locator(".switch.down").count() == 2
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert "".join(row[:3] + row[7:] for row in state["stack"]).strip(".") == ""
    until(lambda: page.locator(".switch.down").count() == 0)

    page.tap("#mute")
    page.evaluate("volumes.length = 0")
    assert set(until(lambda: page.evaluate("volumes.length > 2 && volumes"))) == {0}


def test_scripts_give_the_frames_and_states_of_tetris_run(open_tab, tetris, tmp_path):
    tab = open_tab()
    moves = "tap left\nSHOT\ntap rotate\nwait 700\nSHOT\ntap hard\nwait 400\nSHOT\nstate\n"
    game = "SHOT\nwait 1200\nSHOT\nseed 7\nstart modern\n" + moves
    turned = [
        f"saves {sealed({'settings': {'turns': turns}}, 1).hex()}\nstart kit\nwait 200\nSHOT\n"
        for turns in (1, 2, 3)
    ]
    snake = ROOT / "examples" / "lesson_4_snake.py"
    for script, main, turns in (
        (game + "".join(turned), None, [0, 0, 0, 0, 0, 1, 2, 3]),
        ("seed 7\nwait 600\ntap rotate\n" + moves, snake, [0, 0, 0]),
    ):
        for number in range(len(turns)):
            script = script.replace("SHOT", f"shot {tmp_path}/{number}.png", 1)
        (tmp_path / "script.txt").write_text(script)
        printed = tetris("run", tmp_path / "script.txt", *(["--main", main] if main else []))[1]
        arguments = [parse_script(script), main and main.read_text()]
        seen = tab.page.evaluate(
            "given => kit.replay(...given)", json.loads(json.dumps(arguments, default=str))
        )
        assert [each for each in seen if isinstance(each, dict)] == [json.loads(printed)]
        shots = [each.split(",")[1] for each in seen if isinstance(each, str)]
        for number, (shot, quarters) in enumerate(zip(shots, turns, strict=True)):
            ours = Image.open(io.BytesIO(base64.b64decode(shot))).convert("L")
            theirs = Image.open(tmp_path / f"{number}.png").rotate(90 * quarters, expand=True)
            assert ours.point(lambda level: 255 * (level > 0)).tobytes() == theirs.tobytes(), number


def test_hiding_pauses_and_two_tabs_keep_the_results_of_both(open_tab):
    saves = {"settings": {"seen_controls": 1, "rules": "modern"}, "charts": {"modern": [9000]}}
    one, two = open_tab(saves=saves), open_tab()
    for tab, drops in ((one, 1), (two, 2)):
        tab.start_game()
        for _ in range(drops):
            tab.key("Space")
    for tab in (one, two):
        tab.set_hidden(True)
        tab.wait_for_screen("pause")
        until(lambda tab=tab: len({tab.state()["time_ms"] for _ in range(5)}) == 1)
    scores = [tab.state()["score"] for tab in (one, two)]
    assert 0 < scores[0] < scores[1]
    one.page.reload()
    state = one.state()
    assert (state["charts"]["modern"], state["can_continue"]) == ([9000, scores[0]], True)
    assert one.start_game()["score"] == scores[1]


def test_backups_go_both_ways_and_a_bad_one_changes_nothing(open_tab, tetris, tmp_path):
    tab, other = open_tab(saves={**SEEN, "charts": {"kit": [4321]}}), open_tab()
    tab.start_game()
    tab.click("Saves")
    for data, reason in (
        (b"", "is damaged"),
        (FORMAT_1.read_bytes()[:-1], "is damaged"),
        (sealed({"charts": {"kit": [5]}}, 1, version=2), "is from a newer release"),
        (sealed(b"[1]", 1), "holds no scores"),
    ):
        tab.choose_backup(data)
        tab.wait_for_text("#notice", f"my.sav {reason}")
    assert tab.state()["screen"] == "game"

    flash = ("--flash", tmp_path / "flash")
    assert tetris("scores", "restore", tab.download("Export").path(), *flash)[0] == 0
    assert "4321" in tetris("scores", *flash)[1]
    tetris("scores", "restore", FORMAT_1, *flash)
    tetris("scores", "backup", tmp_path / "backup.sav", *flash)
    (tmp_path / "state.txt").write_text("state")
    charts = json.loads(tetris("run", tmp_path / "state.txt", *flash)[1])["charts"]
    tab.choose_backup((tmp_path / "backup.sav").read_bytes())
    for each in (tab, other):
        each.wait_for(lambda state: state["charts"] == charts)
    tab.click("Undo the last import")
    assert tab.wait_for(lambda state: state["charts"]["kit"] == [4321])["can_continue"]


def test_play_goes_on_where_storage_is_blocked(open_tab):
    tab = open_tab(before="""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("no", "SecurityError"); } })""")  # fmt: skip
    tab.wait_for_text("#notice", "storage is blocked")
    tab.choose_backup(sealed({**SEEN, "charts": {"kit": [77]}}, 1))
    tab.wait_for(lambda state: state["charts"]["kit"] == [77])
    assert tab.start_game()["status"] == "GAME_ON"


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


def test_a_lesson_takes_presses_and_is_edited_kept_and_downloaded(open_tab):
    tab = open_tab()
    page, source = tab.page, (ROOT / "examples" / "lesson_2_metronome.py").read_text()
    tab.click("Lessons")
    page.select_option("#lesson", "lesson_2_metronome")
    assert "Try: " in tab.text("#lesson-text") and "TASK_TEMPO" in tab.text("#lesson-text")
    edited = 'print("<b>mine</b>")\n' + source
    tab.type_program(edited)
    page.reload()
    tab.click("Lessons")
    download = tab.download("Download main.py")
    assert (download.suggested_filename, download.path().read_text()) == ("main.py", edited)
    tab.click("Run")
    tab.wait_for_text("#output", "<b>mine</b>")
    tab.click("Inside")
    tab.wait_for_text("#tasks", "tempo")
    tab.key("ArrowRight")
    tab.wait_for_text("#signals", "tempobeatTEMPO_CHANGED")
    tab.click("Lessons")
    tab.click("Original")
    assert tab.download("Download main.py").path().read_text() == source


def test_errors_show_their_line_and_any_loop_can_be_stopped(open_tab):
    tab = open_tab()
    tab.click("Lessons")

    def run(source):
        tab.type_program(source)
        tab.click("Run")

    in_set_up = "from firmware.system.program import run_program\n\nrun_program(lambda kit: 1 // 0)"
    for source, fault in (
        ("x = 1\nx x\n", "2: SyntaxError"),
        (in_set_up, "3: ZeroDivisionError"),
        ("import time\ndef again(): time.sleep_ms(10); again()\nagain()", "2: RuntimeError"),
    ):
        run(source)
        tab.wait_for_text("#fault", f"Line {fault}")
        assert tab.text(".faulty") == source.split("\n")[int(fault[0]) - 1]
    for loop in ("while True: pass", "for _ in range(1 << 29): sum(range(9999))"):
        run(f"print('in', {len(loop)})\n{loop}")
        tab.wait_for_text("#output", f"in {len(loop)}")
        tab.click("Stop")
        until(lambda: tab.text("#status") == "Stopped" and not tab.page.workers)
    run(BLINKER)
    for glow in "101":
        until(
            lambda glow=glow: f"--glow: {glow}" in (tab.page.get_attribute("#led", "style") or "")
        )
    tab.wait_for_text("#output", "blink 60\n")  # neither the heap nor the stack has filled up
    tab.click("Back to Tetris")
    tab.wait_for_screen("menu")
