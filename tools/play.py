"""`tetris play`: chooses between the window and the terminal."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

from host_sim.errors import InputError, ToolError
from host_sim.front_ends.live import LiveBoard, Recorder
from host_sim.simulator import Simulator

NO_TERMINAL = (
    "run it in a terminal (over SSH, with ssh -t), or play a script with: tetris run SCRIPT"
)


def play(
    simulator: Simulator, in_terminal: bool, tinted: bool, record: Path | None, replay_options: str
) -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "1")  # some terminals never answer
    has_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    if in_terminal and not has_terminal:
        raise ToolError(f"there is no terminal to play in; {NO_TERMINAL}")
    if not in_terminal:
        from host_sim.front_ends.window import open_display

        in_terminal = not open_display()
        if in_terminal and not has_terminal:
            raise ToolError(f"there is no display and no terminal; use a desktop, {NO_TERMINAL}")
    with ExitStack() as stack:
        recorder = None
        if record:
            try:
                file = stack.enter_context(record.open("w", encoding="utf-8"))
            except OSError as error:
                raise InputError(f"cannot write {record}: {error.strerror}") from None
            recorder = Recorder(file, simulator, replay_options)
        live = LiveBoard(simulator, recorder)
        if in_terminal:
            from host_sim.front_ends.terminal import TerminalPlayer

            TerminalPlayer(live, tinted).run()
        else:
            from host_sim.front_ends.window import Window

            Window(live, tinted).run()
    if simulator.uncaught:
        raise ToolError(f"{simulator.main or 'the firmware'} crashed; its traceback is above")
