"""Becomes firmware/__init__.mpy in a packed build, and serves imports from its archive.

The archive has one line of names, each between spaces. Then come four bytes for each name: where
its deflate stream starts, and in the lowest 13 bits how much of that stream belongs to others.
Then come the streams, each after a byte that gives the bits of its window.

MicroPython keeps the name and the path of whatever it imports on the heap for good. So each unit
is imported under one and the same name, and gets its own afterwards.
"""

import builtins
import os
import sys

import deflate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ARCHIVE = __path__ + "/code.bin"  # noqa: F821
_ALIAS = "firmware._"
_passing = ""  # the unit that makes room for the next of its kind
_plain_import = __import__
__path__ = "/packed"


class _OneFile:
    """As much of a filesystem as `import` needs."""

    name: str
    start: int
    # No function of ours: `import` would take a Ctrl-C in that for "no such file".
    stat = {"/_.mpy": (0x8000,) + (0,) * 9}.__getitem__

    def mount(self, *options: bool) -> None:
        pass

    umount = mount

    def open(self, path: str, mode: str) -> "Any":
        """From here on, the unit may import others."""
        sys.modules[self.name] = sys.modules.pop(_ALIAS)
        os.umount(__path__)  # or os.sync() would take it for a block device
        file = open(_ARCHIVE, "rb")  # noqa: SIM115 (the stream closes it)
        file.seek(self.start >> 13)
        stream: Any = deflate.DeflateIO(file, deflate.RAW, file.read(1)[0], True)
        skip = self.start & 0x1FFF
        skipped = bytearray(64)
        while skip:
            skip -= stream.readinto(skipped, min(skip, 64)) or skip
        return stream


def _find(name: str) -> int:
    """Its four bytes, or 0."""
    with open(_ARCHIVE, "rb") as file:
        names = file.readline()
        place = names.find((" %s " % name[9:]).encode())
        if place < 0:
            return 0
        file.seek(len(names) + 4 * names.count(b" ", 0, place))
        return int.from_bytes(file.read(4), "big")


def _load(name: str) -> "Any":
    """The module, or None if the archive lacks it."""
    unit = _OneFile()
    unit.name = name
    unit.start = _find(name)
    if not unit.start:
        return None
    package, child = name.rsplit(".", 1)
    _import(package)
    os.mount(unit, __path__)
    try:
        _plain_import(_ALIAS)
    except BaseException:
        if not sys.modules.pop(name, None):
            os.umount(__path__)
        raise
    firmware: Any = sys.modules["firmware"]
    module = firmware._
    del firmware._
    if not name.startswith(_ALIAS):  # nobody looks for the linker's own in their package
        module.__name__ = name
        setattr(sys.modules[package], child, module)
    return module


def _import(
    name: str, scope: "Any" = None, inner: "Any" = None, names: "Any" = None, level: int = 0
) -> "Any":
    global _passing
    if name in ("*", "."):  # a numbered unit, and a passing one: see packed_units.py
        is_passing = name == "."
        name = _ALIAS + str(level)
        if is_passing and name not in sys.modules:
            sys.modules.pop(_passing, None)
            _passing = name
    if name.startswith("firmware.") and (module := sys.modules.get(name) or _load(name)):
        return module if names else sys.modules["firmware"]
    return _plain_import(name, scope, inner, names, level)


builtins.__import__ = _import  # type: ignore[assignment]
