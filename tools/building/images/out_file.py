"""Writes a build as one file on the PC, and replaces nothing but an earlier such file."""

import os
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from host_sim.errors import InputError, ToolError
from host_sim.pc_files import read_start
from tools.building.images.out_folder import UNFINISHED
from tools.building.manifest import MANIFEST, read_manifest

Unpack = Callable[[Path], Mapping[str, bytes]]


def check_replaceable(path: Path, unpack: Unpack, new: bytes = b"") -> None:
    """`unpack` gives the board's files in a file of this kind, and none for any other.

    A file that holds only the start of the `new` one is from a run that was cut short.
    """
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file")
    if path.is_file() and new.startswith(read_start(path, len(new) + 1)):
        return
    if path.exists() and not (path.is_file() and _is_untouched_build(unpack(path))):
        raise InputError(
            f"{path} exists, and is not an earlier build as it was written; name a new file"
        )


def _is_untouched_build(files: Mapping[str, bytes]) -> bool:
    checksums = {path: zlib.crc32(data) for path, data in files.items() if path != MANIFEST}
    return bool(checksums) and checksums == read_manifest(files.get(MANIFEST, b""))


def write_whole(path: Path, data: bytes) -> None:
    """A failure leaves the earlier file, or none.

    A new file is written in place: a Pico's drive is gone after the last block, before a rename.
    """
    target = Path(os.path.realpath(path))
    first = target.with_name(target.name + UNFINISHED) if target.exists() else target
    try:
        first.parent.mkdir(parents=True, exist_ok=True)
        first.unlink(missing_ok=True)
        file = first.open("xb")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    try:
        with file:
            file.write(data)
        if first != target:
            first.replace(target)
    except BaseException as error:
        with suppress(OSError):
            first.unlink()
        if isinstance(error, OSError):
            raise ToolError(f"cannot write {path}: {error.strerror}") from None
        raise
