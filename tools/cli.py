"""The `tetris` command. Exit status: 0 done, 1 failed, 2 bad usage or input."""

import argparse
import os
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from host_sim.boards import BOARD_NAMES, BOARDS, board_named
from host_sim.config import load_config
from host_sim.cpython_loader import root_folder
from host_sim.errors import InputError, ToolError
from host_sim.options import PANEL_HELP, default_flash_folder, make_simulator
from host_sim.scripting.headless import run_script
from host_sim.scripting.script import LARGEST_SEED, whole_number
from tools.bench.report import SECTIONS, bench
from tools.board.check import check
from tools.board.flash import flash
from tools.board.scores import scores
from tools.building.assets import write_assets
from tools.building.build import make_build, write_build
from tools.play import play

Options = argparse.Namespace


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if whole_number(text, highest) >= lowest:
                return int(text)
        except InputError:
            pass
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a whole number from {lowest} to {highest}"
        )

    return parse


def _play(options: Options) -> None:
    folder = options.flash or default_flash_folder()
    simulator = make_simulator(
        options.board or "pico", options.panel, options.config, folder, options.seed
    )
    parts = (("--board", options.board), ("--panel", options.panel), ("--config", options.config))
    replay = shlex.join(word for pair in parts if pair[1] for word in pair)
    play(simulator, options.terminal, options.colour, options.record, replay)


def _run(options: Options) -> None:
    simulator = make_simulator(
        options.board or "pico", options.panel, options.config, options.flash, options.seed
    )
    run_script(simulator, options.script, options.trace, options.gif, options.scale, options.colour)


def _build(options: Options) -> None:
    board = board_named(options.board) if options.board else None
    if options.config:
        board = board or BOARDS[0]  # pins mean something on one board only
    config = load_config(options.config, board) if board and options.config else None
    build = make_build(board, config, options.room and options.room * 1024, options.debug)
    write_build(build, options.out)
    print(f"{build.summary()}\nWrote {len(build.files)} files to {options.out}")


def _scores(options: Options) -> None:
    folder = default_flash_folder() if options.simulator else options.flash
    scores(options.action, options.file, options.port, folder)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tetris", description="Tetris for MicroPython boards.", epilog=__doc__
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, does: str, action: Callable[[Options], None]) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=does.capitalize() + ".")
        sub.set_defaults(command=action)
        return sub

    playing = command("play", "play on the PC", _play)
    running = command("run", "run a script in virtual time, with no display", _run)
    building = command("build", "write the files that go on a board", _build)
    flashing = command(
        "flash",
        "build, copy to a board, verify and restart",
        lambda o: flash(o.port, o.board, o.config, o.debug),
    )
    checking = command("check", "test a board's wiring", lambda o: check(o.port, o.seconds))
    scoring = command("scores", "show, back up or restore the saves", _scores)
    benching = command(
        "bench",
        "measure speed, bus traffic and memory",
        lambda o: bench(o.image, o.only, o.soak_hours),
    )
    command(
        "assets",
        "pack the fonts, bitmaps and tunes of assets/",
        lambda o: write_assets(root_folder()),
    )

    for sub in (playing, running, building, flashing):
        sub.add_argument("--board", metavar="NAME", help=", ".join(BOARD_NAMES))
        sub.add_argument("--config", metavar="FILE", help="your own pins and parts, in TOML")
    for sub in (playing, running):
        sub.add_argument("--panel", metavar="NAME", help=PANEL_HELP)
        sub.add_argument(
            "--seed", type=_number(0, LARGEST_SEED), metavar="N", help="fix the pieces"
        )
        sub.add_argument(
            "--flash", type=Path, metavar="DIR", help="stands for the board's filesystem"
        )
        sub.add_argument(
            "--colour",
            "--color",
            "--tint",
            action="store_true",
            help="give each kind of piece a colour",
        )
    for sub in (building, flashing):
        sub.add_argument(
            "--debug", action="store_true", help="keep file names and line numbers (Pico only)"
        )
    whose = scoring.add_mutually_exclusive_group()
    for group in (flashing, checking, whose):
        group.add_argument("--port", help="the board's serial port, if it is not found by itself")

    playing.add_argument("--terminal", action="store_true", help="play in this terminal")
    playing.add_argument(
        "--record", type=Path, metavar="SCRIPT", help="write a script that replays the game"
    )
    running.add_argument("script", metavar="SCRIPT", help="a file, or - for standard input")
    running.add_argument("--trace", action="store_true", help="print each signal to standard error")
    running.add_argument("--gif", type=Path, metavar="FILE", help="film the script")
    running.add_argument(
        "--scale", type=_number(1, 8), metavar="N", help="enlarge shots and the film"
    )
    building.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        required=True,
        help="a new or empty folder, or an earlier build",
    )
    building.add_argument(
        "--room", type=_number(1, 16384), metavar="KIB", help="fit this much flash, not the board's"
    )
    checking.add_argument(
        "--seconds",
        type=_number(1, 600),
        default=15,
        metavar="N",
        help="how long to wait for presses",
    )
    scoring.add_argument("action", nargs="?", choices=("show", "backup", "restore"), default="show")
    scoring.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the backup")
    whose.add_argument("--simulator", action="store_true", help="the saves of tetris play")
    whose.add_argument(
        "--flash", type=Path, metavar="DIR", help="the saves in a simulator's flash folder"
    )
    benching.add_argument(
        "--image",
        type=Path,
        metavar="FILE.uf2",
        help="MicroPython for the Pico, to run in the emulator",
    )
    benching.add_argument(
        "--only", action="append", choices=SECTIONS, help="run just this part; may be repeated"
    )
    benching.add_argument(
        "--soak-hours", type=_number(2, 240), default=24, metavar="N", help="of virtual time"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.command(options)
    except ToolError as error:
        print(f"tetris: {error}", file=sys.stderr)
        return error.exit_status
    except BrokenPipeError:  # whoever was reading, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(
            f"tetris: {error.filename or 'input or output'}: {error.strerror or error}",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        print("tetris: interrupted", file=sys.stderr)
        return 1
    return 0
