"""`tetris play --terminal`, in a real pty."""

import json
import signal
import sys

import pytest

from tests.conftest import ROOT
from tests.support.programs import write_program

terminal_rig = pytest.importorskip("tests.support.terminal_rig", exc_type=ImportError)
InTerminal, shows_screen = terminal_rig.InTerminal, terminal_rig.shows_screen


def play(tmp_path, *options, **size):
    command = [sys.executable, "-m", "tools", "play", "--flash", tmp_path, *options]
    return InTerminal(command, cwd=ROOT, **size)


def shows_a_tinted_piece(terminal):
    """In the middle of the field. The previews beside it are tinted during READY too."""
    return any(line[65].fg != "default" for line in terminal.screen.buffer.values())


def test_a_game_is_played_recorded_and_paused_by_losing_focus(tetris, tmp_path):
    with play(tmp_path, "--terminal", "--colour", "--record", tmp_path / "game.txt") as terminal:
        terminal.wait_for(lambda: shows_screen(terminal, "menu") and terminal.shows("Q quit"))
        terminal.type("\r")
        terminal.wait_for(lambda: shows_screen(terminal, "game-first"))
        terminal.type("\r")
        terminal.wait_for(lambda: shows_a_tinted_piece(terminal))
        terminal.type("\x1b[D" * 5 + " ")
        terminal.wait_for(lambda: "release hard" in (tmp_path / "game.txt").read_text())
        terminal.type("jk")
        terminal.wait_for(lambda: "release right" in (tmp_path / "game.txt").read_text())
        terminal.type("\x1b[O")
        terminal.wait_for(lambda: shows_screen(terminal, "pause"))
        terminal.type("q")
        assert terminal.finish() == 0
    stack = json.loads(tetris("run", tmp_path / "game.txt")[1])["stack"]
    assert any(row[0] != "." for row in stack)
    assert sum(len(row.replace(".", "")) for row in stack) == 8  # J with K has dropped one too


def test_with_no_display_play_falls_back_on_a_small_terminal(tmp_path):
    with play(tmp_path, columns=80, rows=24) as terminal:
        terminal.wait_for(lambda: shows_screen(terminal, "menu", blocks=False))
        terminal.type("Q")
        assert terminal.finish() == 0


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_terminal_is_restored_after_a_signal(tmp_path, name):
    with play(tmp_path, "--terminal", columns=40, rows=10) as terminal:
        terminal.wait_for(lambda: terminal.shows("Make this 64 by 16"))
        terminal.process.send_signal(getattr(signal, name))
        assert terminal.finish() > 0 and b"Traceback" not in terminal.output


def test_another_program_shows_its_led_and_its_last_line_and_cannot_catch_ctrl_c(tmp_path):
    source = """
        import machine
        machine.Pin("LED", machine.Pin.OUT).on()
        print("first\\nsecond")
        while True:
            try:
                machine.idle()
            except:
                pass
    """
    main = write_program(tmp_path / "program", source)
    with play(tmp_path, "--terminal", "--main", main, columns=80, rows=24) as terminal:
        terminal.wait_for(lambda: terminal.shows("LED \u25cf  second"))
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.finish() == 1 and b"first" in terminal.output
