"""`tetris web`."""

from pathlib import Path

from host_sim.errors import InputError
from tools.commands.arguments import Commands, Options, add_command, add_program
from tools.web.bench import bench_page
from tools.web.game import find_game
from tools.web.site import write_site


def _web(options: Options) -> None:
    if options.bench and options.main:
        raise InputError("--bench measures Tetris, so it takes no --main or --add")
    if options.bench:
        bench_page()
    else:
        write_site(options.out, find_game(options.main, options.first))


def add_commands(commands: Commands) -> None:
    web = add_command(commands, "web", "write a static site that runs the firmware", _web)
    add_program(web)
    action = web.add_mutually_exclusive_group(required=True)
    action.add_argument("--out", type=Path, metavar="DIR", help="a new folder, or an earlier site")
    action.add_argument("--bench", action="store_true", help="measure it in headless Chromium")
