"""Copies of built-in modules, which the program imports in place of the real ones."""

import time

from tools.on_board.watch.choices import HAS_PANEL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _copy_of(module: "Any", name: str) -> "Any":
    """A built-in module cannot be changed. loader.py serves an empty one to fill."""
    copy = __import__("_" + name)
    for key in dir(module):
        if key[0] != "_":
            setattr(copy, key, getattr(module, key))
    return copy


program_time = _copy_of(time, "time")
if HAS_PANEL:
    import machine

    program_machine = _copy_of(machine, "machine")
del _copy_of
