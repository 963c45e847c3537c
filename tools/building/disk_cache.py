"""Keeps the results of slow steps in the user's cache folder, by a hash of what went in."""

import contextlib
import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path

from host_sim.litter import paths_in
from host_sim.mpy_cross_runner import require_mpy_cross

Result = TypeVar("Result")

_MOST_FILES = 200  # of about 100 KiB each


@cache
def _tools_hash() -> str:
    require_mpy_cross()
    here = Path(__file__).parent
    paths = [*paths_in(here, "**/*.py"), here.parent / "on_board" / "unpack.py"]
    facts = sys.version, version("mpy-cross"), [path.read_bytes() for path in paths]
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def remembered(inputs: object, make: Callable[[], Result]) -> Result:
    """`repr(inputs)` has to show all that `make` reads, other than the build's own code."""
    key = hashlib.sha256(repr((_tools_hash(), inputs)).encode()).hexdigest()
    path = user_cache_path("ak-tetris", appauthor=False) / "builds" / key
    with contextlib.suppress(OSError):
        data = path.read_bytes()
        if data[:32] == hashlib.sha256(data[32:]).digest():
            os.utime(path)
            result: Result = pickle.loads(data[32:])
            return result
    result = make()
    with contextlib.suppress(OSError):  # without the folder, builds are only slower
        path.parent.mkdir(parents=True, exist_ok=True)
        data = pickle.dumps(result)
        path.write_bytes(hashlib.sha256(data).digest() + data)
        for old in sorted(paths_in(path.parent), key=os.path.getmtime)[:-_MOST_FILES]:
            old.unlink()
    return result
