"""Writes a build to a folder on the PC, and loses nothing that is there."""

import zlib
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path, PurePosixPath

from host_sim.errors import InputError
from host_sim.litter import paths_in
from tools.building.manifest import MANIFEST, read_manifest, write_manifest

_BACKUP_SUFFIX = ".bak"


def folders_of(paths: Iterable[str]) -> list[str]:
    """Each before those inside it."""
    return sorted({str(folder) for path in paths for folder in PurePosixPath(path).parents} - {"."})


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _is_backup(name: str) -> bool:
    return name.rstrip("0123456789").endswith(_BACKUP_SUFFIX)


def _files_of_a_build(folder: Path, listed: Mapping[str, int]) -> dict[str, bytes]:
    found = {}
    for path in paths_in(folder, "**/*"):
        name = path.relative_to(folder).as_posix()
        is_passed_over = path.is_dir() or (listed and _is_backup(name))
        if path.is_symlink() or not (is_passed_over or name in (MANIFEST, *listed)):
            raise InputError(f"{path} is not from an earlier build; name an empty or a new folder")
        if not is_passed_over:
            found[name] = path.read_bytes()
    return found


def replace_files(files: Mapping[str, bytes], folder: Path) -> dict[Path, Path]:
    """Refuse a folder with anything but an earlier build. Return the backups of edited files."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder")
    manifest = folder / MANIFEST
    listed = read_manifest(manifest.read_bytes() if manifest.is_file() else b"")
    backups = {}
    for name, data in _files_of_a_build(folder, listed).items():
        if name == MANIFEST:
            is_ours = data.replace(b"\r", b"") == write_manifest(listed)
        else:
            is_ours = listed[name] == zlib.crc32(data) or files.get(name) == data
        if not is_ours:
            numbers = ("" if number == 1 else number for number in count(1))
            paths = (folder / f"{name}{_BACKUP_SUFFIX}{number}" for number in numbers)
            backups[folder / name] = next(path for path in paths if not path.exists())
            (folder / name).rename(backups[folder / name])
        elif name != MANIFEST:  # which stays, in case this build is cut short
            (folder / name).unlink()
    for name in reversed(folders_of(listed)):
        if (folder / name).is_dir() and not any((folder / name).iterdir()):
            (folder / name).rmdir()
    write_files({MANIFEST: b""} | dict(files), folder)
    return backups
