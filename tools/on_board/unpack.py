"""Becomes firmware/__init__.mpy in a packed build, and serves imports from its archive.

The archive is one line of JSON, from path to offset, and then one deflate stream for each.
"""

import builtins
import json
import os
import sys

import deflate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ARCHIVE = __path__ + "/code.bin"  # noqa: F821
_FOLDER, _FILE = 0x4000, 0x8000
_plain_import = __import__
__path__ = "/packed"


class Archive:
    """As much of a filesystem as `import` needs."""

    mounted = False

    def mount(self, read_only: bool, make: bool) -> None:
        with open(_ARCHIVE, "rb") as file:
            self._offsets = json.loads(file.readline())
            self._start = file.tell()
        Archive.mounted = True

    def umount(self) -> None:
        Archive.mounted = False

    def stat(self, path: str) -> "tuple[int, ...]":
        for name in self._offsets:
            if (name + "/").startswith(path + "/"):
                return (_FILE if name == path else _FOLDER,) + (0,) * 9
        raise OSError(2)

    def open(self, path: str, mode: str) -> "Any":
        file = open(_ARCHIVE, "rb")  # noqa: SIM115 (the stream closes it)
        file.seek(self._start + self._offsets[path])
        return deflate.DeflateIO(file, deflate.RAW, 11, True)


def _import(name: str, *more: "Any") -> "Any":
    if Archive.mounted or name in sys.modules or not name.startswith("firmware."):
        return _plain_import(name, *more)
    # Mounted for no longer than this: os.sync() takes every mount for a block device.
    os.mount(Archive(), __path__)
    try:
        return _plain_import(name, *more)
    finally:
        os.umount(__path__)


builtins.__import__ = _import  # type: ignore[assignment]
_import("firmware.start")  # the import that brought us here is the plain one
