"""`tetris check`, with real mpremote, on a Unix MicroPython that is wired well or badly."""

import pytest

from host_sim.boards import board_named
from tools.build import make_build, write_files

BUTTONS = ["left", "right", "rotate"]


def check(tetris, board, name="pico", **options):
    write_files(make_build(board_named(name)).files, board.folder)
    board.power_on(board=name, **options)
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
    ],
)
def test_a_fault_is_named(tetris, board, options, diagnosis):
    status, said = check(tetris, board, **options)
    assert status == 1 and diagnosis in said


def test_a_board_without_the_game(tetris, board):
    status, _, errors = tetris("check", "--port", board.port)
    assert status == 1 and "tetris flash" in errors
