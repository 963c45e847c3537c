"""Chooses the files that go along with a program's source. docs/api.md states the rule."""

import glob
import re
from pathlib import Path, PurePosixPath

from host_sim.errors import InputError
from host_sim.litter import is_litter, paths_in
from host_sim.loading.program_files import Program, modules_of, scripts_of
from host_sim.loading.search_path import in_filesystem
from host_sim.pc_files import read_limited
from host_sim.sprite_file import sprite_name, sprite_of

LIMIT_KIB = 4096  # for all of them together; more than any of the boards has
_GAP = re.compile(r"%\d*[ds]|\{[^{}/]*\}")
_ENDING = re.compile(r"\.\w{1,8}")
_SPRITE = re.compile(r"""(?m)^[^#\n]*\bSprite\(["']([\w /-]+\.\w+)["']\s*[,)]""")
_LONGEST_PATH = 200
NEVER = re.compile(r"\..*|tests?|test_.*|__pycache__|readme.*|.*\.(py|pyc|md)", re.IGNORECASE)


def data_files(main: Path) -> dict[str, bytes]:
    """As a board gets them, by their paths there. For a program with sprites, PNGs become those."""
    files = {}
    for script in scripts_of(main):
        program = modules_of(script)
        has_sprites = any(re.search(rb"firmware\.gui\b.*\bsprite\b", file.text) for file in program)
        if has_sprites:
            _check_pictures(script.parent, program)
        for file in named_files(script.parent, program):
            path = file.relative_to(main.parent).as_posix()
            if has_sprites and file.suffix.lower() == ".png":
                files[sprite_name(path)] = sprite_of(file)
            else:
                files[path] = read_limited(file, LIMIT_KIB)
    return files


def named_files(folder: Path, program: Program) -> list[Path]:
    patterns = {_pattern_of(text) for file in program for text in file.texts()}
    matches = {file for pattern in patterns if pattern for file in folder.glob(pattern)}
    files = sorted(file for file in matches if _may_go(file, folder))
    for file in files:
        if not str(file.relative_to(folder)).isascii():
            raise InputError(f"not every board can store the name of {file}; use a to z")
    if sum(file.stat().st_size for file in files) > LIMIT_KIB * 1024:
        largest = max(files, key=lambda file: file.stat().st_size)
        raise InputError(f"with {largest}, the data is larger than the limit of {LIMIT_KIB} KiB")
    return files


def _check_pictures(folder: Path, program: Program) -> None:
    """A misspelt name would otherwise show only on the board, or on a friend's page."""
    found = [file.relative_to(folder).as_posix() for file in named_files(folder, program)]
    for file in program:
        for name in _SPRITE.findall(file.text.decode()):
            if not (in_filesystem(name) in found and name.lower().endswith(".png")):
                beside_it = PurePosixPath(in_filesystem(name)).with_name("*.png")
                others = paths_in(folder, str(beside_it))
                listed = ", ".join(each.relative_to(folder).as_posix() for each in others[:9])
                raise InputError(
                    f"{file.shown_as}: {name} is no PNG in the program's folder"
                    + (f". There are: {listed}" if listed else "")
                )


def _pattern_of(text: str) -> str:
    """For `glob`, or "" if the text says too little to be taken for a file's name."""
    if len(text.encode(errors="replace")) > _LONGEST_PATH or not text.isprintable():
        return ""
    if _ENDING.fullmatch(text):
        return "*" + text
    path = in_filesystem(text)
    pattern = re.sub(r"\*+", "*", "*".join(map(glob.escape, _GAP.split(path))))
    if text.endswith("/") and path:
        pattern += "/*"
    place = PurePosixPath(pattern)
    if ".." in place.parts or "\\" in path or ":" in pattern or "*" in str(place.parent):
        return ""
    is_vague = "*" in pattern and "/" not in pattern and not _ENDING.fullmatch(place.suffix)
    return "" if is_vague else pattern


def _may_go(file: Path, folder: Path) -> bool:
    path = file.relative_to(folder)
    return file.is_file() and not is_litter(path) and not any(map(NEVER.fullmatch, path.parts))
