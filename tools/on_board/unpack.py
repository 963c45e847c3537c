"""Becomes firmware/__init__.mpy in a packed build, and serves imports from its archive.

The archive is one line with each path and its six-digit offset, and then one deflate stream
for each.
"""

import builtins
import os
import sys

import deflate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ARCHIVE = __path__ + "/code.bin"  # noqa: F821
_FILE = 0x8000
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
                self._file = open(_ARCHIVE, "rb")  # noqa: SIM115 (the stream closes it)
                index = self._file.readline()
                entry = index.split((path + " ").encode())
                if len(entry) == 2:
                    self._file.seek(len(index) + int(entry[1][:6]))
                    return (_FILE,) + (0,) * 9
                self._file.close()
        except KeyboardInterrupt:  # `import` takes any exception from here for "no such file"
            Archive.interrupted = True
        raise OSError(2)

    def open(self, path: str, mode: str) -> "Any":
        """`import` opens the file that it has last asked about."""
        return deflate.DeflateIO(self._file, deflate.RAW, 10, True)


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
_import("firmware.start")  # the import that brought us here is the plain one
