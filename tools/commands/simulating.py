"""`tetris play` and `tetris run`."""

import random
import shlex
from pathlib import Path

from host_sim.errors import InputError
from host_sim.flash_lock import locked_flash
from host_sim.options import PANEL_HELP, default_flash_folder, make_simulator
from host_sim.scripting.headless import run_script
from host_sim.scripting.script import LARGEST_SEED
from host_sim.scripting.trace_report import TraceReport
from host_sim.simulator import Simulator
from tools.commands.arguments import Commands, Options, add_command, add_wiring, number
from tools.play import play
from tools.web.server import DEFAULT_PORT, play_in_browser

_NOT_IN_A_BROWSER = ("main", "board", "config", "panel", "flash", "colour", "terminal", "record")


def _simulator(options: Options, folder: Path | None, seed: int | None) -> Simulator:
    board = options.board or "pico"
    return make_simulator(board, options.panel, options.config, folder, seed, options.main)


def _play_in_browser(options: Options) -> None:
    for name in _NOT_IN_A_BROWSER:
        if getattr(options, name):
            raise InputError(f"--{name} does not go with --browser")
    play_in_browser(DEFAULT_PORT if options.http_port is None else options.http_port, options.seed)


def _play(options: Options) -> None:
    if options.browser:
        _play_in_browser(options)
        return
    if options.http_port is not None:
        raise InputError("--http-port needs --browser")
    seed = options.seed
    if options.main and seed is None:  # a board seeds `random` from noise
        seed = random.randint(0, LARGEST_SEED)
    folder = options.flash or default_flash_folder(options.main)
    simulator = _simulator(options, folder, seed)
    parts = [(f"--{name}", getattr(options, name)) for name in ("main", "board", "panel", "config")]
    replay = shlex.join(str(word) for pair in parts if pair[1] for word in pair)
    with locked_flash(folder):
        play(simulator, options.terminal, options.colour, options.record, replay)


def _run(options: Options) -> None:
    simulator = _simulator(options, options.flash, options.seed)
    trace: bool | TraceReport = False
    if options.trace or options.only or options.skip or options.mermaid:
        printed = options.trace or not options.mermaid
        trace = TraceReport(printed, options.only, options.skip, options.mermaid)
    with locked_flash(options.flash):
        run_script(simulator, options.script, trace, options.gif, options.scale, options.colour)


def add_commands(commands: Commands) -> None:
    playing = add_command(commands, "play", "play on the PC", _play)
    running = add_command(commands, "run", "run a script in virtual time, with no display", _run)
    for command in (playing, running):
        command.add_argument(
            "--main", type=Path, metavar="FILE", help="run this program in place of the game"
        )
        add_wiring(command)
        command.add_argument("--panel", metavar="NAME", help=PANEL_HELP)
        command.add_argument(
            "--seed", type=number(0, LARGEST_SEED), metavar="N", help="fix the pieces, and random"
        )
        command.add_argument(
            "--flash", type=Path, metavar="DIR", help="stands for the board's filesystem"
        )
        command.add_argument(
            "--colour",
            "--color",
            "--tint",
            action="store_true",
            help="give each kind of piece a colour",
        )
    playing.add_argument("--terminal", action="store_true", help="play in this terminal")
    playing.add_argument("--browser", action="store_true", help="play in a browser; needs Node.js")
    playing.add_argument(
        "--http-port", type=number(0, 65535), metavar="N", help=f"in place of {DEFAULT_PORT}"
    )
    playing.add_argument(
        "--record", type=Path, metavar="SCRIPT", help="write a script that replays the game"
    )
    running.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")
    running.add_argument("--trace", action="store_true", help="print each signal to standard error")
    for option, does in (("--only", "trace only"), ("--skip", "do not trace")):
        running.add_argument(
            option,
            action="append",
            default=[],
            metavar="NAMES",
            help=f"{does} these tasks or signals, as in 'block,*_TICK'",
        )
    running.add_argument(
        "--mermaid", type=Path, metavar="FILE", help="write the trace as a sequence diagram"
    )
    running.add_argument("--gif", type=Path, metavar="FILE", help="film the script")
    running.add_argument(
        "--scale", type=number(1, 8), metavar="N", help="enlarge shots and the film"
    )
