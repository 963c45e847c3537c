"""Becomes firmware/__init__.mpy in a packed build, and serves imports from its archive.

The archive has one line of paths, each between spaces. Then come four bytes for each path: where
its deflate stream starts, and in the lowest 13 bits how much of that stream belongs to others.
Then come the streams, each after a byte that gives the bits of its window.
"""

import builtins
import os
import sys

import deflate
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ARCHIVE = __path__ + "/code.bin"  # noqa: F821
_FILE = const(0x8000)
_FOLDER = const(0x4000)
_plain_import = __import__
__path__ = "/packed"


class Archive:
    """As much of a filesystem as `import` needs."""

    mounted = False
    interrupted = False

    def mount(self, read_only: bool, make: bool) -> None:
        Archive.mounted = True

    def umount(self) -> None:
        Archive.mounted = False

    def stat(self, path: str) -> "tuple[int, ...]":
        try:
            if path.endswith(".mpy"):
                self.place = _find(path[:-4] + " ")
                if self.place:
                    return (_FILE,) + (0,) * 9
            elif "." not in path and path[1] != "_" and _find(path + "/"):
                return (_FOLDER,) + (0,) * 9
        except KeyboardInterrupt:  # `import` takes any exception from here for "no such file"
            Archive.interrupted = True
        raise OSError(2)

    def open(self, path: str, mode: str) -> "Any":
        """`import` opens the file that it has last asked about."""
        file = open(_ARCHIVE, "rb")  # noqa: SIM115 (the stream closes it)
        file.seek(self.place >> 13)
        stream: Any = deflate.DeflateIO(file, deflate.RAW, file.read(1)[0], True)
        skip = self.place & 0x1FFF
        skipped = bytearray(64)
        while skip:
            skip -= stream.readinto(skipped, min(skip, 64)) or skip
        return stream


def _find(path: str) -> int:
    """The four bytes of the first path that starts like this, or 0."""
    with open(_ARCHIVE, "rb") as file:
        paths = file.readline()
        start = paths.find((" " + path).encode())
        if start < 0:
            return 0
        file.seek(len(paths) + 4 * paths.count(b" ", 0, start))
        return int.from_bytes(file.read(4), "big")


def _import(name: str, *more: "Any") -> "Any":
    if Archive.mounted or name in sys.modules or not name.startswith("firmware."):
        return _plain_import(name, *more)
    # Mounted for no longer than this: os.sync() takes every mount for a block device.
    os.mount(Archive(), __path__)
    try:
        return _plain_import(name, *more)
    finally:
        os.umount(__path__)
        if Archive.interrupted:
            Archive.interrupted = False
            raise KeyboardInterrupt


builtins.__import__ = _import  # type: ignore[assignment]
