"""`tetris web`."""

from pathlib import Path

from tools.commands.arguments import Commands, Options, add_command
from tools.web.bench import bench_page
from tools.web.site import write_site


def _web(options: Options) -> None:
    if options.bench:
        bench_page()
    else:
        write_site(options.out)


def add_commands(commands: Commands) -> None:
    web = add_command(commands, "web", "write a static site that runs the firmware", _web)
    action = web.add_mutually_exclusive_group(required=True)
    action.add_argument("--out", type=Path, metavar="DIR", help="a new folder, or an earlier site")
    action.add_argument("--bench", action="store_true", help="measure it in headless Chromium")
