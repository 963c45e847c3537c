"""The page puts files on a board. Its serial port is bridged to a MicroPython on a pty."""

import json
import zlib

import pytest
import serial

from tests.conftest import ROOT
from tests.support.browser_tab import files_in, until
from tests.support.flashing import backups_on_pc, with_manifest
from tests.support.pty_board import SMALL_PICO, PtyBoard
from tests.support.web_host import SERIAL_PORT
from tools.building.images.out_folder import write_files

pytestmark = pytest.mark.xdist_group("browser")

TETRIS, PROGRAM = "Put Tetris on a board", "Put this program on a board"


class Cable:
    """It comes loose when the board has lost its power."""

    def __init__(self, board):
        self._board, self._port = board, serial.Serial(board.port, timeout=0.05)
        self.write, self.close = self._port.write, self._port.close

    @property
    def in_waiting(self):
        return self._port.in_waiting

    def read(self, count):
        if not self._board.is_on():
            raise OSError("unplugged")
        return self._port.read(count)


@pytest.fixture
def cable(host, board):
    host.serial = Cable(board)
    yield host.serial
    host.serial.close()


def install(tab, button):
    tab.click(button)
    return outcome(tab)


def outcome(tab):
    """What the page says in the end."""
    until(lambda: tab.page.locator("dialog button", has_text="Close").count())
    said = tab.text("dialog")
    tab.click("Close")
    until(lambda: not tab.page.evaluate("window.isPortOpen"))
    return said


def test_the_page_leaves_a_used_board_just_as_tetris_flash_does(
    open_tab, host, board, cable, built, tetris, micropython, tmp_path
):
    earlier = built | {"firmware/gone/old.mpy": b"old", "config.json": b'{"left":2}'}
    del earlier["firmware/files.txt"], earlier["firmware/ui/keeper.mpy"]
    used = with_manifest(earlier | {"firmware/app.mpy": b"of another release"}) | {
        "main.py": b"print('mine')",
        "main.py.bak": b"print('mine too')",
        "firmware/start.mpy": b"patched",
        "firmware/parts.py": b"# edited",
        "firmware/kernel/kernel.py": (ROOT / "firmware/kernel/kernel.py").read_bytes(),
        "firmware/gui/font.mpy": b"",
        "firmware/gui/notes.txt": b"mine",
        "save_a.bin": b"scores",
    }
    (tmp_path / "twin").mkdir()
    twin = PtyBoard(micropython, tmp_path / "twin")
    try:
        for each in (board, twin):
            write_files(used, each.folder)
        tab = open_tab(before=SERIAL_PORT)
        tab.wait_for_screen("menu")
        assert set(host.asked_for).isdisjoint({"board.bin", "lessons.bin", "editor.js"})
        replaced = files_in(tab.download(TETRIS))
        said = outcome(tab)
        status, output, _ = tetris("flash", "--port", twin.port)
        assert (status, board.files()) == (0, twin.files())
    finally:
        twin.close()
    assert "Done, and checked" in said and "main.py is kept on the board as main.py.bak2" in said
    assert replaced == backups_on_pc(output) == {"firmware/start.mpy": b"patched"}
    assert board.restarts() == 1 and not (board.folder / "firmware/gone").exists()
    assert board.files().items() >= {"save_a.bin": b"scores", "main.py": built["main.py"]}.items()


def test_a_program_goes_on_and_each_fault_gets_a_next_step(open_tab, board, cable, builds, tetris):
    source = "import ssd1306\n" + "# A long comment, so that there is time to cut the copy.\n" * 200
    board.format(SMALL_PICO, {"save_a.bin": b"scores", "main.py": b"mine"})
    board.power_on(board="blackpill")
    tab = open_tab(before=SERIAL_PORT, kept={"edits/lesson_1_blink": "x = 1\nx x\n"})
    for step, advice in (("choose", "BOOTSEL"), ("open", "Close Thonny"), ("", "Installing")):
        tab.page.evaluate("step => window.portFault = step", step)
        assert advice in install(tab, TETRIS)
    board.power_on()
    assert "It does not fit" in install(tab, TETRIS)
    tab.click("Lessons")
    assert "Line 2 of main.py has a mistake" in install(tab, PROGRAM)
    assert board.files() == {"save_a.bin": b"scores", "main.py": b"mine"}

    tab.type_program(source)
    board.bytes_until_cut = 22_000
    assert "unplugged" in install(tab, PROGRAM)
    assert "ssd1306.py" in board.files() and board.files().get("main.py") != source.encode()
    board.power_on()
    assert "Done" in install(tab, PROGRAM)
    files = board.files()
    assert sorted(files) == [
        "boot.py", "firmware/files.txt", "main.py", "main.py.bak", "save_a.bin", "ssd1306.py",
    ]  # fmt: skip
    assert (files["main.py"], files["main.py.bak"]) == (source.encode(), b"mine")

    tab.page.evaluate("void Object.defineProperty(navigator, 'serial', { value: undefined })")
    assert "Chrome or Edge" in install(tab, PROGRAM)
    status, output, _ = tetris("flash", "--port", board.port)
    assert status == 0 and "not ours" not in output.lower()
    assert "ssd1306.py" not in board.files()


def test_a_pico_w_gets_the_linked_build_that_its_heap_needs(site):
    recipe = json.loads(zlib.decompress((site / "board.bin").read_bytes()))
    builds = {board["machines"][0]: recipe["builds"][board["game"]] for board in recipe["boards"]}
    is_plain = {name for name, files in builds.items() if "firmware/ui/keeper.mpy" in files}
    assert set(builds) - is_plain == {"Raspberry Pi Pico W with RP2040"}
