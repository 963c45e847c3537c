"""Every trick that is played on the heap.

A board runs its code from RAM, and the smallest have no room for all of it at once. There a
module that is needed only for a while is forgotten afterwards. For the others see roomy_heap.py.
"""

import gc
import sys

from micropython import const

_ROOMY_BYTES = const(144 * 1024)
_LARGE_GAP_WORDS = const(128)
_MOST_PLUGS = const(4000)

gc.collect()  # or the garbage of the imports so far could make a Pico look small
is_tight = gc.mem_free() < _ROOMY_BYTES
_COLLECT_EVERY_BYTES = 4096 if is_tight else 48 * 1024


class Heap:
    """The modules that are loaded when it is made stay loaded."""

    has_gaps = False  # where the frames lay that were borrowed while `tidy` plugged the others

    def __init__(self, resident: "list[str] | None" = None) -> None:
        # The fonts have their own copy of the glyphs.
        self._resident = resident or [name for name in sys.modules if "glyphs" not in name]

    def tidy(self, for_play: bool = False) -> None:
        """Make room for what comes next. Play leaves no garbage, and is never stopped for it."""
        forget_modules(self._resident)
        collect_often(not for_play)
        if is_tight or for_play:
            gc.collect()
        if for_play:
            plug_gaps()
            Heap.has_gaps = is_tight


def make_room() -> None:
    """For a short job that makes much garbage, and is not to be stopped for it."""
    if is_tight:
        gc.collect()
    collect_often(False)


def collect_often(often: bool) -> None:
    """Left alone, MicroPython collects only when the heap is full. What is loaded meanwhile lies
    scattered among garbage, until a small board has 20 KiB free and no 500 bytes in one piece.
    """
    gc.threshold(_COLLECT_EVERY_BYTES if often else -1)


collect_often(True)


def plug_gaps(large_gap_words: int = _LARGE_GAP_WORDS) -> None:
    """Fill the heap's small gaps with garbage, up to its first large one.

    A call with many locals borrows its frame from the heap, and the search for room begins at
    the lowest gap. On an RP2040 that can add 3 ms to a move. The next collection undoes this.
    """
    Heap.has_gaps = False
    large_gap = id((0,) * large_gap_words)
    for _ in range(_MOST_PLUGS):
        if id((large_gap,)) > large_gap:
            return


def loaded_modules() -> "list[str]":
    return list(sys.modules)


def forget_modules(keep: "list[str]") -> None:
    """Forget all others. One that is still in use lives on until nothing refers to it."""
    for name in loaded_modules():
        if name not in keep and name.startswith("firmware."):
            found = sys.modules[name]
            # Packages stay, as do the nameless objects that stand in for moved modules.
            own_name = getattr(found, "__name__", "")
            if own_name and not hasattr(found, "__path__"):
                del sys.modules[name]
                if own_name == name:  # or else it was unpacked, and its package does not hold it
                    package, module = name.rsplit(".", 1)
                    delattr(sys.modules[package], module)
