"""`tetris check`, on a Unix MicroPython that is wired well or badly."""

import pytest

from host_sim.hardware.boards import board_named
from tools.board.board_link import BoardLink
from tools.board.check import Diagnosis
from tools.building.build import make_build
from tools.building.images.out_folder import write_files

BUTTONS = ["left", "right", "rotate"]
CTRL_C_IN_THE_FIRST_IMPORT = """
import builtins
def press_ctrl_c(*arguments):
    del builtins.open
    raise KeyboardInterrupt
builtins.open = press_ctrl_c
try:
    import firmware
    raise AssertionError("the import went on")
except KeyboardInterrupt:
    pass
"""


def check(tetris, board, name="pico", config=None, **options):
    write_files(make_build(board_named(name), config).files, board.folder)
    board.power_on(**{"board": name, "wiring": config} | options)
    status, output, errors = tetris("check", "--port", board.port, "--seconds", 3)
    return status, output + errors


@pytest.mark.parametrize("name", ["pico", "blackpill"])
def test_good_wiring_and_the_last_crash(tetris, board, name):
    (board.folder / "crash.txt").write_text("KeyError: boom")
    status, said = check(tetris, board, name, chip="sh1106", presses=BUTTONS)
    assert (status, board.restarts()) == (0, 1), said
    for words in ("SH1106 at 0x3C", "left: DOWN", "rotate works", "KeyError: boom", "No fault"):
        assert words in said


@pytest.mark.parametrize(
    "options, diagnosis",
    [
        ({"plugged": False}, "nothing answers on SDA GP4 and SCL GP5"),
        ({"wiring": {"sda": 5, "scl": 4}}, "wires are crossed"),
        ({"shorted": True}, "held low"),
        ({"stuck": ["left"]}, "left reads as always pressed on GP10"),
        ({"name": "esp32-s3", "stuck": ["left"]}, "always pressed on GPIO4"),
        (
            {"config": {"stick_x": 26, "left": None}, "analog": [[26, 0]]},
            "the joystick is always pushed to left; check GP26",
        ),
    ],
)
def test_a_fault_is_named(tetris, board, options, diagnosis):
    status, said = check(tetris, board, **options)
    assert status == 1 and diagnosis in said


def test_a_packed_game_that_ctrl_c_stopped_in_its_first_import(tetris, board):
    write_files(make_build(board_named("blackpill")).files, board.folder)
    board.power_on(board="blackpill", presses=BUTTONS)
    BoardLink(board.port).run(CTRL_C_IN_THE_FIRST_IMPORT)
    assert tetris("check", "--port", board.port, "--seconds", 3)[0] == 0


def test_a_board_without_the_game(tetris, board):
    status, _, errors = tetris("check", "--port", board.port)
    assert status == 1 and "tetris flash" in errors


def test_buttons_that_were_never_pressed_are_not_called_sound(tetris, board):
    status, said = check(tetris, board, presses=["left"])
    assert status == 0 and "never pressed: right, rotate" in said and "No fault" not in said


def test_a_fault_on_spi_is_not_hidden():
    diagnosis = Diagnosis(1)
    diagnosis.take(["wiring", {"bus": "spi"}])
    diagnosis.take(["panel", "nothing answers; check SDA, SCL, VCC and GND", "auto", 0, False])
    assert "SPI refuses" in diagnosis.faults[0]
