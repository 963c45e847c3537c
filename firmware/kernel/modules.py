"""Gives back the heap of modules that are needed only for a while.

A board runs its code from RAM, and the smallest has no room for all of it at once. So a
screen is imported when it is shown and forgotten when it is left.
"""

import gc
import sys

from micropython import const

_COLLECT_EVERY_BYTES = const(4096)
_LARGE_GAP_WORDS = const(128)
_MOST_PLUGS = const(1000)


def collect_often(often: bool) -> None:
    """Left alone, MicroPython collects only when the heap is full. What is loaded meanwhile lies
    scattered among garbage, until a small board has 20 KiB free and no 500 bytes in one piece.
    """
    gc.threshold(_COLLECT_EVERY_BYTES if often else -1)


def plug_gaps() -> None:
    """Fill the heap's small gaps with garbage, up to its first large one.

    A call with many locals borrows its frame from the heap, and the search for room begins at
    the lowest gap. On an RP2040 that can add 3 ms to a move. The next collection undoes this.
    """
    large_gap = id((0,) * _LARGE_GAP_WORDS)
    for _ in range(_MOST_PLUGS):
        if id((large_gap,)) > large_gap:
            return


def loaded_modules() -> "list[str]":
    return list(sys.modules)


def forget_modules(keep: "list[str]") -> None:
    """Forget all others. One that is still in use lives on until nothing refers to it."""
    for name in loaded_modules():
        if name not in keep and name.startswith("firmware."):
            if not hasattr(sys.modules[name], "__path__"):  # packages stay
                del sys.modules[name]
                package, module = name.rsplit(".", 1)
                delattr(sys.modules[package], module)
