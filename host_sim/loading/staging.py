"""Lays files out on the PC as they lie on a board, in a folder that goes when the command ends."""

import atexit
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from host_sim.errors import InputError
from host_sim.loading.cpython_loader import startup_file
from host_sim.loading.data_files import data_files, named_files
from host_sim.loading.program_files import FIRST, MAIN, PROGRAMS, modules_of

_LONGEST_NAME = 14  # as much as a row of the launcher shows


def staged(files: Mapping[str, bytes]) -> Path:
    folder = Path(tempfile.mkdtemp(prefix="tetris-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder


def name_of(main: Path) -> str:
    """Its file's, or that of its folder if the file is main.py."""
    name = main.resolve().parent.name if main.name == MAIN else main.stem
    words = re.findall(r"[a-z0-9]+", re.sub(r"^lesson_\d_", "", name.lower()))
    return "_".join(words)[:_LONGEST_NAME] or "program"


def with_launcher(first: Path | None, added: Sequence[Path]) -> Path:
    """A main.py that offers these programs. From here on it is a program like any other.

    The first one, which is Tetris unless it is named, stays at the top, where its saves are.
    """
    rows = [(name_of(first) if first else "tetris", "", FIRST)]
    files = _files_of(first or startup_file(MAIN), "", FIRST)
    for main in added:
        name = name_of(main)
        if name in [row[0] for row in rows]:
            raise InputError(f"two programs would be called {name}; rename {main} or its folder")
        rows.append((name, f"{PROGRAMS}/{name}", MAIN))
        files |= _files_of(main, f"{PROGRAMS}/{name}/", MAIN)
    files[MAIN] = startup_file("launch.py").read_bytes().replace(b"= []", f"= {rows}".encode(), 1)
    return staged(files) / MAIN


def _files_of(main: Path, folder: str, main_name: str) -> dict[str, bytes]:
    sources = {main_name if file.is_script else file.path: file.text for file in modules_of(main)}
    data_files(main)  # so that a picture's fault is told of under its own path
    data = {
        file.relative_to(main.parent).as_posix(): file.read_bytes()
        for file in named_files(main.parent, modules_of(main))
    }
    return {folder + path: content for path, content in (sources | data).items()}
