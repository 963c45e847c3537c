"""Reads and writes files on the PC, where one may be huge and a disk may be full."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from host_sim.errors import InputError

SOURCE_LIMIT_KIB = 1024  # several times what a board's heap could hold


def read_start(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def within_limit(data: bytes, name: str | Path, limit_kib: int) -> bytes:
    if len(data) > limit_kib * 1024:
        raise InputError(f"{name} is larger than the limit of {limit_kib} KiB")
    return data


def read_limited(path: Path, limit_kib: int) -> bytes:
    try:
        return within_limit(read_start(path, limit_kib * 1024 + 1), path, limit_kib)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def read_source(path: Path) -> bytes:
    """A Python file for a board: in UTF-8, less the byte order mark that MicroPython chokes on."""
    try:
        text = read_limited(path, SOURCE_LIMIT_KIB).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8 text; save it as that") from None
    if "\0" in text:
        raise InputError(f"{path} is not Python source in UTF-8")
    return text.encode()


@contextmanager
def naming_in_errors(path: str | Path) -> Iterator[None]:
    """Python names the file when `open` fails, but not when `write` does."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise
