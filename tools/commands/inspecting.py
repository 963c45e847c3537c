"""`tetris check` and `tetris scores`."""

from pathlib import Path

from host_sim.front_ends.options import default_flash_folder
from tools.board.check import check
from tools.board.scores import scores
from tools.commands.arguments import Commands, Options, add_command, add_port, number


def _check(options: Options) -> None:
    check(options.port, options.seconds)


def _scores(options: Options) -> None:
    folder = default_flash_folder() if options.simulator else options.flash
    scores(options.action, options.file, options.port, folder)


def add_commands(commands: Commands) -> None:
    checking = add_command(commands, "check", "test a board's wiring", _check, uses_art=False)
    add_port(checking)
    checking.add_argument(
        "--seconds",
        type=number(1, 600),
        default=15,
        metavar="N",
        help="how long to wait for presses",
    )

    scoring = add_command(
        commands, "scores", "show, back up or restore the saves", _scores, uses_art=False
    )
    scoring.add_argument("action", nargs="?", choices=("show", "backup", "restore"), default="show")
    scoring.add_argument("file", nargs="?", type=Path, metavar="FILE", help="the backup")
    whose = scoring.add_mutually_exclusive_group()
    add_port(whose)
    whose.add_argument("--simulator", action="store_true", help="the saves of tetris play")
    whose.add_argument(
        "--flash", type=Path, metavar="DIR", help="the saves in a simulator's flash folder"
    )
