"""Every trick that is played on the heap.

A board runs its code from RAM, and not every board has room for all of it. So a screen stays
once it is loaded, and when the heap is short the others are forgotten.
"""

import gc
import sys

from micropython import const

_SHORT_BYTES = const(48 * 1024)  # the most that loading a screen or a match may need
_LARGE_GAP_WORDS = const(128)
_MOST_PLUGS = const(4000)

gc.collect()  # or the garbage of the imports so far could make a Pico look small
is_tight = gc.mem_free() < 3 * _SHORT_BYTES


class Heap:
    """The modules that are loaded when it is made are *resident*: they are never forgotten."""

    has_gaps = False  # where the frames of the calls lay, while `tidy` plugged the others

    def __init__(self, resident: "list[str] | None" = None) -> None:
        self._resident = resident or loaded_modules()

    def tidy(self, for_play: bool = False, may_forget: bool = True) -> None:
        """Call it before a screen is loaded, and before play, which no collection may stop."""
        gc.collect()
        is_short = gc.mem_free() < _SHORT_BYTES
        if is_short and may_forget:
            self.forget()
        collect_often(not for_play, is_short)
        if for_play or not is_short:  # or else the loading needs those gaps
            try:
                plug_gaps()
                Heap.has_gaps = True
            except MemoryError:
                pass

    def forget(self) -> None:
        forget_modules(self._resident)
        gc.collect()

    def need(self, kib: int) -> None:
        """Raise MemoryError now, and not in the middle of what is about to begin."""
        [bytearray(1024) for _ in range(kib)].clear()  # free bytes may all lie in tiny gaps

    def make_room(self) -> None:
        make_room()


def make_room() -> None:
    """For a short job that makes much garbage, and is not to be stopped for it."""
    if is_tight:
        gc.collect()
    collect_often(False)


def collect_often(often: bool, is_short: bool = is_tight) -> None:
    """Left alone, MicroPython collects only when the heap is full. What is loaded meanwhile lies
    scattered among garbage, until a small board has 20 KiB free and no 500 bytes in one piece.
    """
    every_bytes = 4096 if is_short else _SHORT_BYTES
    gc.threshold(every_bytes if often else -1)


collect_often(True)


def plug_gaps(large_gap_words: int = _LARGE_GAP_WORDS) -> None:
    """Fill the heap's small gaps with garbage, and leave a large one as the first.

    A call with many locals borrows its frame from the heap, and the search for room begins at
    the lowest gap. On an RP2040 that can add 7 ms to a move. The next collection undoes this.

    It raises MemoryError if there is no large gap, and play is then only slower. A `try` in here
    would make this call borrow a frame too, and leave the gap of that behind.
    """
    Heap.has_gaps = False
    large_gap = [0] * large_gap_words
    beyond_it = id((0,) * large_gap_words)
    for _ in range(_MOST_PLUGS):
        if id((beyond_it,)) > beyond_it:
            break
    large_gap.clear()


def loaded_modules() -> "list[str]":
    return list(sys.modules)


def forget_modules(keep: "list[str]") -> None:
    """Forget all others. One that is still in use lives on until nothing refers to it."""
    for name in [name for name in sys.modules if name not in keep]:
        found = sys.modules[name]
        # Packages stay, as do the nameless objects that stand in for moved modules.
        own_name = getattr(found, "__name__", "") if name.startswith("firmware.") else ""
        if own_name and not hasattr(found, "__path__"):
            del sys.modules[name]
            if own_name == name:  # or else it was unpacked, and its package does not hold it
                package, module = name.rsplit(".", 1)
                delattr(sys.modules[package], module)
