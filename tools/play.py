"""`tetris play`: chooses between the window and the terminal."""

import os
import sys
from contextlib import ExitStack, closing
from pathlib import Path

from host_sim.errors import InputError, ToolError
from host_sim.front_ends.live import LiveBoard, LivePair, Recorder
from host_sim.front_ends.serial_bridge import SerialBridge
from host_sim.pc_files import naming_in_errors
from host_sim.simulator import Simulator

NO_TERMINAL = (
    "run it in a terminal (over SSH, with ssh -t), or play a script with: tetris run SCRIPT"
)
NEEDS_WINDOW = (
    "a terminal repeats only the last key held, so two people cannot share it; "
    "join two terminals with --link"
)


def play(
    simulator: Simulator,
    in_terminal: bool,
    tinted: bool,
    record: Path | None,
    replay_options: str,
    second: Simulator | None = None,
    link_port: str | None = None,
) -> None:
    """The board's link goes to a `second` one, or to a serial port of the PC, or nowhere."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "1")  # some terminals never answer
    has_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    if in_terminal and second:
        raise InputError(f"--boards 2 does not go with --terminal: {NEEDS_WINDOW}")
    if in_terminal and not has_terminal:
        raise ToolError(f"there is no terminal to play in; {NO_TERMINAL}")
    if not in_terminal:
        from host_sim.front_ends.window import open_display

        in_terminal = not open_display()
        if in_terminal and second:
            raise ToolError(f"there is no display, and --boards 2 needs one: {NEEDS_WINDOW}")
        if in_terminal and not has_terminal:
            raise ToolError(f"there is no display and no terminal; use a desktop, {NO_TERMINAL}")
    with ExitStack() as stack:
        recorder = bridge = None
        if link_port is not None:
            bridge = stack.enter_context(closing(SerialBridge(simulator, link_port)))
        if record:
            try:
                file = record.open("w", encoding="utf-8")
            except OSError as error:
                raise InputError(f"cannot write {record}: {error.strerror}") from None
            # After a write has failed, closing fails too, and has the last word.
            stack.callback(naming_in_errors(record)(file.close))
            recorder = Recorder(file, simulator, replay_options, second)
        live = LivePair(simulator, second, recorder) if second else LiveBoard(simulator, recorder)
        live.bridge = bridge
        if in_terminal:
            from host_sim.front_ends.terminal import TerminalPlayer

            TerminalPlayer(live, tinted).run()
        else:
            from host_sim.front_ends.window import Window

            Window(live, tinted).run()
    if any(board.simulator.uncaught for board in live.boards):
        raise ToolError(f"{simulator.main or 'the firmware'} crashed; its traceback is above")
