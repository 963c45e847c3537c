"""`tetris build`, `tetris flash`, `tetris uf2` and `tetris assets`."""

from pathlib import Path

from host_sim.hardware.boards import BOARDS, board_named
from host_sim.hardware.config import load_config
from host_sim.loading.cpython_loader import root_folder
from host_sim.mpy_cross_runner import require_mpy_cross
from host_sim.user_text import read_user_text
from tools.board.flash import flash
from tools.building.assets import write_assets
from tools.building.borrowed_tune import NOTICE
from tools.building.build import check_program, make_build, write_build
from tools.building.images.thonny_zip import MAKE_ROOM, is_zip_name, write_zip
from tools.building.images.uf2 import make_uf2
from tools.building.linking.tracebacks import explain
from tools.commands.arguments import (
    Commands,
    Options,
    add_command,
    add_port,
    add_program,
    add_wiring,
    number,
)

_TRACEBACK_LIMIT_KIB = 1024


def _build(options: Options) -> None:
    board = board_named(options.board) if options.board else None
    if options.config:
        board = board or BOARDS[0]  # pins mean something on one board only
    config = load_config(options.config, board) if board and options.config else None
    room = options.room and options.room * 1024
    traceback = options.explain and read_user_text(str(options.explain), _TRACEBACK_LIMIT_KIB)
    build = make_build(board, config, room, options.debug, options.main)
    if options.explain:
        print(explain(traceback, build.long_names))
        return
    if is_zip_name(options.out):
        write_zip(build, options.out)
    else:
        for path, backup in write_build(build, options.out).items():
            print(f"{path} was changed since the last build; it is kept as {backup}")
    print(f"{build.summary()}\nWrote {len(build.files)} files to {options.out}")
    if build.board.has_drive():
        print(
            "Before you copy them, eject the board's drive, and make room for safe saves:\n"
            f'  mpremote run "{MAKE_ROOM}"'
        )
    if build.has_borrowed_tune:
        print(NOTICE)


def _flash(options: Options) -> None:
    require_mpy_cross()
    if options.main:  # a bad program is named before the board is touched
        check_program(options.main)
    flash(options.port, options.board, options.config, options.debug, options.main)


def _uf2(options: Options) -> None:
    make_uf2(options.image, options.out, options.board, options.config, options.main)


def _assets(options: Options) -> None:
    write_assets(root_folder())


def add_commands(commands: Commands) -> None:
    building = add_command(commands, "build", "write the files that go on a board", _build)
    flashing = add_command(commands, "flash", "build, copy to a board, verify and restart", _flash)
    joining = add_command(commands, "uf2", "join MicroPython and the game, for a Pico", _uf2)
    add_command(
        commands, "assets", "pack the fonts, bitmaps and tunes of assets/", _assets, uses_art=False
    )
    for command in (building, flashing, joining):
        add_wiring(command)
        add_program(command)
    for command in (building, flashing):
        command.add_argument(
            "--debug", action="store_true", help="fail, rather than link and lose line numbers"
        )
    add_port(flashing)
    joining.add_argument(
        "--image", type=Path, required=True, metavar="FILE", help="the board's MicroPython .uf2"
    )
    joining.add_argument(
        "--out", type=Path, required=True, metavar="FILE", help="the .uf2 file to write"
    )
    result = building.add_mutually_exclusive_group(required=True)
    result.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="a new or empty folder, an earlier build, or NAME.zip for Thonny",
    )
    result.add_argument(
        "--explain", type=Path, metavar="FILE", help="name the functions in this build's traceback"
    )
    building.add_argument(
        "--room", type=number(1, 16384), metavar="KIB", help="fit this much flash, not the board's"
    )
