"""Writes a build to a folder on the PC, and loses nothing that is there."""

import zlib
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path, PurePosixPath

from host_sim.errors import InputError
from host_sim.litter import paths_in
from host_sim.pc_files import naming_in_errors, read_limited, read_start
from tools.building.manifest import MANIFEST, read_manifest, write_manifest

LARGEST_FILE = 16 * 1024 * 1024  # no build has a larger one
UNFINISHED = ".tetris-unfinished"  # the name of a file while it is written
_MANIFEST_LIMIT_KIB = 256
_BACKUP_SUFFIX = ".bak"


def folders_of(paths: Iterable[str]) -> list[str]:
    """Each before those inside it."""
    return sorted({str(folder) for path in paths for folder in PurePosixPath(path).parents} - {"."})


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """Each file gets its name only once it is whole."""
    unfinished = folder / UNFINISHED
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with naming_in_errors(folder / name):
            try:
                unfinished.write_bytes(data)
                unfinished.replace(folder / name)
            finally:
                unfinished.unlink(missing_ok=True)


def earlier_checksums(folder: Path, manifest: str) -> dict[str, int]:
    """Of the files that an earlier run wrote there, with its list of them."""
    if not (folder / manifest).is_file():
        return {}
    listed = read_manifest(read_limited(folder / manifest, _MANIFEST_LIMIT_KIB))
    return listed | {manifest: zlib.crc32(write_manifest(listed))}


def may_replace(path: Path, earlier_checksum: int | None, new: bytes) -> bool:
    """Whether it is as an earlier run wrote it, or is just the start of the new file."""
    data = read_start(path, LARGEST_FILE)
    if path.name == PurePosixPath(MANIFEST).name:
        data = data.replace(b"\r", b"")  # which git may add on Windows
    return zlib.crc32(data) == earlier_checksum or new.startswith(data)


def _is_backup(name: str) -> bool:
    return name.rstrip("0123456789").endswith(_BACKUP_SUFFIX)


def _files_of_a_build(
    folder: Path, listed: Mapping[str, int], new: Mapping[str, bytes]
) -> list[str]:
    found = []
    for path in paths_in(folder, "**/*"):
        name = path.relative_to(folder).as_posix()
        is_passed_over = path.is_dir() or name == UNFINISHED or (listed and _is_backup(name))
        is_known = is_passed_over or name in listed
        if path.is_symlink() or not (
            is_known or name in new and may_replace(path, None, new[name])
        ):
            raise InputError(f"{path} is not from an earlier build; name an empty or a new folder")
        if not is_passed_over:
            found.append(name)
    return found


def replace_files(files: Mapping[str, bytes], folder: Path) -> dict[Path, Path]:
    """Refuse a folder with anything but an earlier build. Return the backups of edited files."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    listed = earlier_checksums(folder, MANIFEST)
    backups = {}
    for name in _files_of_a_build(folder, listed, files):
        if not may_replace(folder / name, listed.get(name), files.get(name, b"")):
            numbers = ("" if number == 1 else number for number in count(1))
            paths = (folder / f"{name}{_BACKUP_SUFFIX}{number}" for number in numbers)
            backups[folder / name] = next(path for path in paths if not path.exists())
            (folder / name).rename(backups[folder / name])
        elif name != MANIFEST:  # which stays, in case this build is cut short
            (folder / name).unlink()
    for name in reversed(folders_of(listed)):
        if (folder / name).is_dir() and not any((folder / name).iterdir()):
            (folder / name).rmdir()
    write_files({MANIFEST: b""} | dict(files), folder)  # the list first, so that it names all
    return backups
