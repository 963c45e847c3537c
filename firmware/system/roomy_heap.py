"""Looks after a heap that has room for most of the code, at moments when nobody is waiting."""

import gc

from micropython import const

from firmware.system.heap import Heap, collect_often, forget_modules, loaded_modules, plug_gaps

_RESERVE_BYTES = const(56 * 1024)  # for the largest screen to be loaded into
_LARGE_GAP_WORDS = const(512)  # up to there, all that a screen allocates finds room at once
_SPREAD = const(8)  # loading collects so often that it touches this share of the free heap
_LOADS_KEPT = const(3)  # so that a game, its pause and the menu do not push each other out


class RoomyHeap(Heap):
    """Keeps the screens that were shown until room runs short. `work` is a job of the loop."""

    def __init__(self, resident: "list[str] | None" = None) -> None:
        super().__init__(resident)
        self._is_due = False
        self._free_bytes = _RESERVE_BYTES
        self._shown: set[object] = set()  # the screens whose code is loaded
        self._known = set(loaded_modules())
        self._latest_loads: list[list[str]] = []

    def make_room_for(self, screen: object) -> None:
        """Code that is loaded among the plugs would lie scattered all over the free heap."""
        if screen not in self._shown:
            self._shown.add(screen)
            gc.collect()
            gc.threshold(self._free_bytes // _SPREAD)

    def tidy(self, for_play: bool = False) -> None:
        """A collection takes 25 ms on a Pico, so it waits until the picture has been sent."""
        self._is_due = True

    def work(self) -> bool:
        if not self._is_due:
            return False
        self._is_due = False
        collect_often(False)
        has_loaded = self._note_what_was_loaded()
        gc.collect()
        if has_loaded:
            self._free_bytes = gc.mem_free()
        if has_loaded and self._free_bytes < _RESERVE_BYTES:
            if self._free_bytes < _RESERVE_BYTES // 2:
                del self._latest_loads[:-1]
            forget_modules(sum(self._latest_loads, self._resident))
            self._shown.clear()
            self._known = set(loaded_modules())
            gc.collect()
        try:
            plug_gaps(_LARGE_GAP_WORDS)
        except MemoryError:
            pass
        return True

    def _note_what_was_loaded(self) -> bool:
        loaded = loaded_modules()
        if len(loaded) == len(self._known):
            return False
        self._latest_loads.append([name for name in loaded if name not in self._known])
        del self._latest_loads[:-_LOADS_KEPT]
        self._known = set(loaded)
        return True
