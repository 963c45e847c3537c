"""Text, tunes, screens and storage, as another program uses them."""

import pytest

from tests.support.programs import write_program

PROGRAM = """
from firmware.gui.dialog import Dialog
from firmware.gui.screen import Screen
from firmware.system.program import run_program
from firmware.system.storage import Storage

class Ask(Dialog):
    def answer(self, yes):
        storage.set("answers", storage.get("answers", []) + [yes])
        self.navigator.show("ask")

def set_up(board):
    global kit, storage
    kit, storage = board, Storage(board, "%s")
    kit.add_screens(ask=Ask).navigator.show("%s")

run_program(set_up)
"""


@pytest.fixture
def program(make_handheld, tmp_path):
    def start(storage="quiz", screen="ask", **options):
        main = write_program(tmp_path, PROGRAM % (storage, screen))
        return make_handheld(main=str(main), **options).wait(200)

    return start


def names_of(handheld):
    return handheld.simulator.loader.modules["__main__"]


@pytest.mark.parametrize("font_name", ["SMALL", "BOLD"])
def test_any_text_can_be_drawn(handheld, font_name):
    font, painter = handheld.probe.find(font_name), handheld.app.painter

    def drawn(text):
        painter.canvas.fill(0)
        assert painter.text(font, text, 0, 0) == font.width(text) + 1
        return bytes(handheld.app.oled.buffer)

    assert drawn("Hello, 5%") == drawn(b"HELLO, 5%") == drawn(bytearray(b"hello, 5%"))
    assert drawn("caf\xe9 \u20ac\n{_") == drawn(b"CAF? ????")
    pictures = [drawn(chr(code)) for code in range(ord(" "), ord("Z") + 1)]
    assert len(set(pictures)) == len(pictures) - (font_name == "BOLD")  # its O is its 0


@pytest.mark.parametrize("word", ["H4:10", "A4", "A9:10", "A4:0", "440:256", "5:10", ":", "-1:5"])
def test_a_bad_note_is_named(handheld, word):
    tune = handheld.simulator.loader.load("firmware.gui.tune").tune
    with pytest.raises(ValueError, match="is no note|5 Hz is outside"):
        tune(f"C6:10 {word}")


@pytest.mark.parametrize("board", ["pico", "pyboard"])
def test_stored_values_outlast_a_power_cut_and_leave_the_games_saves_alone(program, board):
    handheld = program(board=board)
    handheld.flash.put("save_a.bin", b"the game's")
    for buttons in ("rotate", "right rotate"):
        handheld.tap(buttons).wait(3000).do("reboot; wait 200")
    assert names_of(handheld).storage.get("answers") == [False, True]
    assert handheld.flash.get("save_a.bin") == b"the game's"


@pytest.mark.parametrize("value", [object(), b"\xff", "x" * 5000])
def test_a_value_that_cannot_be_stored_is_refused_and_the_rest_stay(program, value):
    handheld = program().tap("rotate")
    with pytest.raises(ValueError, match="'odd' cannot be stored"):
        names_of(handheld).storage.set("odd", value)
    handheld.tap("rotate").do("reboot; wait 200")
    assert names_of(handheld).storage.get("answers") == [False, False]


@pytest.mark.parametrize(
    "options, cause",
    [({"storage": "../My"}, "a storage's name is"), ({"screen": "aks"}, "no screen is called aks")],
)
def test_a_wrong_name_is_named_and_shows_the_crash_screen(program, options, cause):
    handheld = program(**options)
    assert cause in handheld.console and handheld.probe.has_crashed()
