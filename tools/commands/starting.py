"""`tetris new`."""

import shutil
from pathlib import Path

from host_sim.errors import InputError
from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import root_folder
from tools.commands.arguments import Commands, Options, add_command, number

_STARTER = 5  # the last lesson


def _new(options: Options) -> None:
    folder: Path = options.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is in use; name a new or an empty folder")
    (lesson,) = paths_in(root_folder(), f"examples/lesson_{options.lesson}_*")
    if lesson.is_dir():
        files = {file.name: file for file in paths_in(lesson) if file.is_file()}
    else:
        files = {"main.py": lesson}
    folder.mkdir(parents=True, exist_ok=True)
    for name, file in (files | {"API.md": root_folder() / "docs" / "api.md"}).items():
        shutil.copyfile(file, folder / name)
    print(f"Wrote {folder}. In that folder, play it with: tetris play --main main.py")


def add_commands(commands: Commands) -> None:
    command = add_command(commands, "new", "begin a game of your own", _new, uses_art=False)
    command.add_argument("folder", type=Path, metavar="DIR", help="a new or an empty folder")
    command.add_argument(
        "--lesson",
        type=number(1, _STARTER),
        default=_STARTER,
        metavar="N",
        help="copy this lesson, in place of the starter game",
    )
