"""`tetris watch`."""

import sys
from pathlib import Path

from host_sim.errors import InputError
from host_sim.hardware.boards import BOARD_NAMES
from host_sim.mpy_cross_runner import require_mpy_cross
from host_sim.scripting.trace_report import TraceReport
from tools.commands.arguments import (
    Commands,
    Options,
    add_command,
    add_filters,
    add_port,
    add_program,
    number,
)
from tools.watch.watch import Wishes, needs_terminal, watch

_LONGEST_S = 24 * 3600


def _watch(options: Options) -> None:
    require_mpy_cross()
    if options.shot and options.shot.suffix.lower() != ".png":
        raise InputError(f"the name {options.shot} must end in .png")
    in_terminal = not options.seconds and needs_terminal(options.terminal)
    is_asked_for = options.trace or (options.seconds and (options.only or options.skip))
    would_spoil_picture = in_terminal and sys.stderr.isatty()
    printed = bool(is_asked_for) and not would_spoil_picture
    wishes = Wishes(
        options.port,
        options.board,
        options.main,
        in_terminal,
        options.seconds,
        options.record,
        options.shot,
        options.scale,
    )
    watch(wishes, TraceReport(printed, options.only, options.skip))


def add_commands(commands: Commands) -> None:
    watching = add_command(commands, "watch", "see inside a running board", _watch, uses_art=False)
    add_port(watching)
    view = watching.add_mutually_exclusive_group()
    view.add_argument("--terminal", action="store_true", help="watch in this terminal")
    view.add_argument(
        "--seconds",
        type=number(1, _LONGEST_S),
        metavar="N",
        help="watch with no window, for so much of the board's time",
    )
    watching.add_argument(
        "--record", type=Path, metavar="FILE", help="write a script that replays the games"
    )
    add_filters(watching)
    watching.add_argument("--shot", type=Path, metavar="FILE.png", help="save the last picture")
    watching.add_argument(
        "--scale", type=number(1, 8), default=1, metavar="N", help="enlarge the shot"
    )
    add_program(watching)
    watching.add_argument(
        "--board", metavar="NAME", help=f"as it was flashed: {', '.join(BOARD_NAMES)}"
    )
