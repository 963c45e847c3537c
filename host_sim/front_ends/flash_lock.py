"""Keeps two commands from using one flash folder, where each would overwrite the other's saves."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from host_sim.errors import ToolError

LOCK_FILE = ".simulator.lock"


@contextmanager
def locked_flash(folder: Path | None) -> Iterator[None]:
    """The system lets go of the lock when the process ends, however that happens."""
    if folder is None or not os.access(folder, os.W_OK):  # then there is nothing to overwrite
        yield
        return
    lock = FileLock(folder / LOCK_FILE, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise ToolError(
            f"another simulator is using the saves in {folder}; "
            "quit it, or name another folder with --flash DIR"
        ) from None
    try:
        yield
    finally:
        lock.release()
