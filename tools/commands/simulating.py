"""`tetris play` and `tetris run`."""

import copy
import random
import shlex
from pathlib import Path

from host_sim.errors import InputError
from host_sim.front_ends.flash_lock import locked_flash
from host_sim.front_ends.options import PANEL_HELP, default_flash_folder, flash_in, make_simulator
from host_sim.scripting.headless import run_script
from host_sim.scripting.script import LARGEST_SEED
from host_sim.scripting.trace_report import TraceReport
from host_sim.simulator import Simulator
from tools.commands.arguments import (
    Commands,
    Options,
    add_command,
    add_filters,
    add_program,
    add_wiring,
    number,
)
from tools.micropython_run import LARGEST_HEAP_KIB, SMALLEST_HEAP_KIB, MicroPythonRun
from tools.play import play
from tools.web.game import find_game
from tools.web.server import DEFAULT_PORT, play_in_browser

_NOT_IN_A_BROWSER = (
    "board", "boards", "config", "panel", "flash", "colour", "terminal", "record", "link",
)  # fmt: skip
SECOND_FLASH = "board-2"  # a folder in the first board's


def _simulator(options: Options, folder: Path | None, seed: int | None) -> Simulator:
    board = options.board or "pico"
    return make_simulator(board, options.panel, options.config, folder, seed, options.main)


def _second_flash(options: Options, folder: Path | None) -> Path | None:
    return folder / SECOND_FLASH if folder and options.boards == 2 else None


def _second_board(options: Options, first: Simulator, folder: Path | None) -> Simulator | None:
    if options.boards != 2:
        return None
    own_folder = _second_flash(options, folder)
    flash = flash_in(own_folder) if own_folder else None
    # Two boards never have the same luck, but in Tetris one seed means one game.
    seed = ((first.seed or 0) + 1) % (LARGEST_SEED + 1) if first.main else first.seed
    panel = None if first.has_any_panel else copy.deepcopy(first.panel)
    return Simulator(first.board.name, panel, first.own_config, flash, seed, main=first.main)


def _check_link(options: Options) -> None:
    if options.link is not None and options.boards == 2:
        raise InputError("--link does not go with --boards 2, whose links are wired to each other")
    if options.link is not None and options.record:
        raise InputError("--link does not go with --record: a replay would lack the other board")


def _play_in_browser(options: Options) -> None:
    for name in _NOT_IN_A_BROWSER:
        if getattr(options, name):
            raise InputError(f"--{name} does not go with --browser")
    port = DEFAULT_PORT if options.http_port is None else options.http_port
    play_in_browser(port, options.seed, find_game(options.main, options.first))


def _play(options: Options) -> None:
    if options.browser:
        _play_in_browser(options)
        return
    if options.http_port is not None:
        raise InputError("--http-port needs --browser")
    _check_link(options)
    seed = options.seed
    if options.main and seed is None:  # a board seeds `random` from noise
        seed = random.randint(0, LARGEST_SEED)
    folder = options.flash or default_flash_folder(options.first)
    simulator = _simulator(options, folder, seed)
    second = _second_board(options, simulator, folder)
    parts = [("--main", options.first), *(("--add", path) for path in options.add)]
    names = ("board", "boards", "panel", "config")
    parts += [(f"--{name}", getattr(options, name)) for name in names]
    replay = shlex.join(str(word) for pair in parts if pair[1] for word in pair)
    with locked_flash(folder), locked_flash(_second_flash(options, folder)):
        play(
            simulator,
            options.terminal,
            options.colour,
            options.record,
            replay,
            second,
            options.link,
        )


def _check_micropython(options: Options) -> None:
    if options.heap and not options.micropython:
        raise InputError("--heap needs --micropython: on CPython, memory is not counted")
    if options.micropython and options.boards == 2:
        raise InputError("--micropython does not go with --boards 2; it runs one board")
    if options.micropython and options.colour:
        raise InputError("--micropython does not go with --colour")


def _run(options: Options) -> None:
    _check_micropython(options)
    simulator = _simulator(options, options.flash, options.seed)
    trace: bool | TraceReport = False
    if options.trace or options.only or options.skip or options.mermaid:
        printed = options.trace or not options.mermaid
        trace = TraceReport(printed, options.only, options.skip, options.mermaid)
    folder = options.flash
    second = _second_board(options, simulator, folder)
    with locked_flash(folder), locked_flash(_second_flash(options, folder)):
        picture = options.gif, options.scale, options.colour
        elsewhere = MicroPythonRun(simulator, options.heap).play if options.micropython else None
        run_script(simulator, options.script, trace, *picture, second, elsewhere)


def add_commands(commands: Commands) -> None:
    playing = add_command(commands, "play", "play on the PC", _play)
    running = add_command(commands, "run", "run a script in virtual time, with no display", _run)
    for command in (playing, running):
        add_program(command)
        add_wiring(command)
        command.add_argument(
            "--boards", type=number(1, 2), metavar="N", help="2 for two, with their links wired"
        )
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
        "--link", metavar="PORT", help="the link is this serial port of the PC, or a pyserial URL"
    )
    playing.add_argument(
        "--record", type=Path, metavar="SCRIPT", help="write a script that replays the game"
    )
    running.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")
    running.add_argument(
        "--micropython", action="store_true", help="run on real MicroPython, in a board's heap"
    )
    running.add_argument(
        "--heap",
        type=number(SMALLEST_HEAP_KIB, LARGEST_HEAP_KIB),
        metavar="KIB",
        help="with --micropython: the heap, in place of the board's",
    )
    add_filters(running)
    running.add_argument(
        "--mermaid", type=Path, metavar="FILE", help="write the trace as a sequence diagram"
    )
    running.add_argument("--gif", type=Path, metavar="FILE", help="film the script")
    running.add_argument(
        "--scale", type=number(1, 8), metavar="N", help="enlarge shots and the film"
    )
