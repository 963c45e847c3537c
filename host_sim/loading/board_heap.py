"""Cuts Unix MicroPython's heap down to a board's, and notes how full it gets.

The simulator lives in the same heap. It loads first, and ballast then fills all but the program's
room and a reserve. The simulator frees that reserve whenever it has work of its own to do.
"""

import gc

from host_sim.stand_ins.unmodelled import Module, names_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

# Bytes here for each byte on a board. Small objects double with 64 bits, and buffers do not grow.
GROWTH = 1.5
RESERVE_BYTES = 48 * 1024
_WORD = 8
_SMALLEST_WORDS = 64
_real_gc: "Any" = gc


def _take(byte_count: int, pieces: "list[list[None]]") -> None:
    """As much of that as is free, in lists. Unlike a bytearray, a list can give it back at once."""
    words = left = byte_count // _WORD
    while words >= _SMALLEST_WORDS:
        try:
            pieces.append([None] * words)
            left -= words
            words = min(words, left)
        except MemoryError:
            words //= 2


def begin_a_pool_of_names(least_bytes: int = 8000) -> None:
    """Each is twice as large as the last, so one that a program began would swamp its use."""
    for batch in range(200):
        gc.collect()
        before = _real_gc.mem_alloc()
        for number in range(50):
            getattr(gc, "n%d" % (50 * batch + number), None)
        gc.collect()
        if _real_gc.mem_alloc() > before + least_bytes:
            return


class BoardHeap:
    def __init__(self, board_bytes: int) -> None:
        self._size = board_bytes
        self._ballast: Any = None
        self._reserve: list[list[None]] = []
        self._free_at_start = self._most_used = 0

    def peak(self) -> int:
        """In the board's bytes."""
        return min(int(self._most_used / GROWTH), self._size)

    def gc_module(self) -> Module:
        """It counts in the board's bytes."""

        def mem_free() -> int:
            return min(int(_real_gc.mem_free() / GROWTH), self._size)

        def collect() -> None:  # the Unix port's returns a count
            gc.collect()

        names = dict(names_in(gc), collect=collect)
        names.update(mem_free=mem_free, mem_alloc=lambda: self._size - mem_free())
        return Module("gc", names)

    def cut_down(self) -> None:
        if self._ballast:  # at a later boot
            return
        begin_a_pool_of_names()
        room = [None] * (int(self._size * GROWTH) // _WORD)
        _take(RESERVE_BYTES, self._reserve)
        self._ballast = []
        _take(_real_gc.mem_free(), self._ballast)
        try:
            while True:  # the small gaps
                self._ballast = (self._ballast,)
        except MemoryError:
            room.clear()
        self._free_at_start = _real_gc.mem_free() + RESERVE_BYTES

    def lending(self, work: "Callable[..., Any]") -> "Callable[..., Any]":
        """The same function, with the reserve to draw on."""

        def with_reserve(*arguments: object) -> "Any":
            if not self._reserve:
                return work(*arguments)
            while self._reserve:
                self._reserve.pop().clear()
            try:
                return work(*arguments)
            finally:
                _take(RESERVE_BYTES, self._reserve)

        return with_reserve

    def weighing(self, director: "Iterator[int]") -> "Iterator[int]":
        """The same director, with the reserve. It weighs the program before each step."""

        @self.lending
        def step() -> "int | None":
            self.weigh()
            return next(director, None)

        while (wait_ms := step()) is not None:
            yield wait_ms

    def weigh(self, collect: bool = True) -> None:
        """Call it with the reserve."""
        if self._free_at_start - _real_gc.mem_free() > self._most_used:
            if collect:
                gc.collect()
            self._most_used = max(self._most_used, self._free_at_start - _real_gc.mem_free())
