"""Looks after a heap that has room for most of the code, at moments when nobody is waiting."""

import gc
from time import ticks_diff, ticks_ms

from micropython import const

from firmware.system.heap import Heap, collect_often, forget_modules, loaded_modules, plug_gaps

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

_LARGE_LOAD_BYTES = const(56 * 1024)  # for a match, or for all that the Menu leads to
_SHORT_BYTES = const(36 * 1024)
_VERY_SHORT_BYTES = const(28 * 1024)
_LARGE_GAP_WORDS = const(512)  # up to there, all that a screen allocates finds room at once
_SPREAD = const(8)  # loading collects so often that it touches this share of the free heap
_LONGEST_STEP_MS = const(200)  # a source install compiles each module, and would feel stuck
_LOADS_KEPT = const(3)  # so that a game, its pause and the menu do not push each other out


class RoomyHeap(Heap):
    """Keeps the screens that were shown until room runs short. `work` is a job of the loop."""

    is_in_menu = False  # where a press can wait for one module

    def __init__(self, resident: "list[str] | None" = None) -> None:
        super().__init__(resident)
        self._is_due = self._is_loading = self._has_had_room = False
        self._free_bytes = _LARGE_LOAD_BYTES
        self._looks_ahead = True  # until that has proved too large or too slow
        self._loaded: set[object] = set()  # the screens and the large loads that have been
        self._known = set(loaded_modules())
        self._latest_loads: list[list[str]] = []
        self._ahead: Iterator[str] | None = None

    def make_room_for(self, screen: object, is_large: bool = False) -> None:
        if screen not in self._loaded:
            if is_large:
                self._ahead = None
                if self._free_bytes < _LARGE_LOAD_BYTES:
                    self._keep_latest(0)
            self._loaded.add(screen)
            self._begin_loading()

    def look_ahead(self, name: object, steps: "Iterator[str]") -> None:
        """Make a large load in the time to spare, unless it has been made. Steps yield screens."""
        if self._looks_ahead and name not in self._loaded:
            self._ahead = self._load_in_steps(name, steps)

    def tidy(self, for_play: bool = False) -> None:
        """A collection takes 25 ms on a Pico, so it waits until the picture has been sent."""
        self._is_due = True

    def work(self) -> bool:
        if self._is_due:
            self._tidy_now()
            return True
        if self._ahead and self.is_in_menu:
            if not self._is_loading:
                self._begin_loading()
                return True
            for screen in self._ahead:
                self._loaded.add(screen)
                return True
            self._ahead = None
            self._is_due = True
            return True
        return False

    def _load_in_steps(self, name: object, steps: "Iterator[str]") -> "Iterator[str]":
        if self._free_bytes < _LARGE_LOAD_BYTES:
            self._keep_latest(0)
        if self._free_bytes < _LARGE_LOAD_BYTES:
            self._looks_ahead = self._has_had_room  # a match that was just left may hold it
            return
        self._has_had_room = True
        self._loaded.add(name)
        yield ""
        began = ticks_ms()
        for screen in steps:
            self._looks_ahead = ticks_diff(ticks_ms(), began) < _LONGEST_STEP_MS
            yield screen
            if not self._looks_ahead:
                return
            began = ticks_ms()

    def _begin_loading(self) -> None:
        """Code that is loaded among the plugs would lie scattered all over the free heap."""
        if not self._is_loading:
            self._is_loading = True
            gc.collect()
            gc.threshold(self._free_bytes // _SPREAD)

    def _tidy_now(self) -> None:
        self._is_due = self._is_loading = False
        collect_often(False)
        has_loaded = self._note_what_was_loaded()
        gc.collect()
        if has_loaded:
            self._free_bytes = gc.mem_free()
            if self._free_bytes < _SHORT_BYTES:
                self._ahead = None
                self._keep_latest(1 if self._free_bytes < _VERY_SHORT_BYTES else _LOADS_KEPT)
        try:
            plug_gaps(_LARGE_GAP_WORDS)
        except MemoryError:
            pass

    def _keep_latest(self, count: int) -> None:
        self._latest_loads = self._latest_loads[-count:] if count else []
        forget_modules(sum(self._latest_loads, self._resident))
        self._loaded.clear()
        self._known = set(loaded_modules())
        gc.collect()
        self._free_bytes = gc.mem_free()

    def _note_what_was_loaded(self) -> bool:
        loaded = loaded_modules()
        if len(loaded) == len(self._known):
            return False
        self._latest_loads.append([name for name in loaded if name not in self._known])
        del self._latest_loads[:-_LOADS_KEPT]
        self._known = set(loaded)
        return True
