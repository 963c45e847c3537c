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
RESERVE_BYTES = 64 * 1024
_WORD = 8
_SMALLEST_WORDS = 64
_real_gc: "Any" = gc


def _take(byte_count: int) -> "list[list[None]]":
    """As much of that as is free, in lists. Unlike a bytearray, a list can give it back at once."""
    pieces: list[list[None]] = []
    words = left = byte_count // _WORD
    while words >= _SMALLEST_WORDS:
        try:
            pieces.append([None] * words)
            left -= words
            words = min(words, left)
        except MemoryError:
            words //= 2
    return pieces


class BoardHeap:
    def __init__(self, board_bytes: int) -> None:
        self._size = board_bytes
        self._ballast: object = None
        self._reserve: list[list[None]] = []
        self._free_at_start = self._most_used = 0
        self._is_lent = False

    def peak(self) -> int:
        """In the board's bytes."""
        return min(int(self._most_used / GROWTH), self._size)

    def gc_module(self) -> Module:
        """It counts in the board's bytes."""

        def mem_free() -> int:
            return min(int(_real_gc.mem_free() / GROWTH), self._size)

        names = dict(names_in(gc), mem_free=mem_free, mem_alloc=lambda: self._size - mem_free())
        return Module("gc", names)

    def cut_down(self) -> None:
        if self._ballast:  # at a later boot
            return
        gc.collect()
        room = [None] * (int(self._size * GROWTH) // _WORD)
        self._reserve = _take(RESERVE_BYTES)
        self._ballast = [_take(_real_gc.mem_free())]
        try:
            while True:  # the small gaps
                self._ballast = (self._ballast,)
        except MemoryError:
            room.clear()
        self._free_at_start = _real_gc.mem_free() + RESERVE_BYTES

    def with_reserve(self, work: "Callable[..., Any]", *arguments: object) -> "Any":
        if self._is_lent or not self._ballast:
            return work(*arguments)
        self._is_lent = True
        while self._reserve:
            self._reserve.pop().clear()
        try:
            return work(*arguments)
        finally:
            self._is_lent = False
            try:
                self._reserve = _take(RESERVE_BYTES)
            except MemoryError:  # the program will find that out for itself
                pass

    def weighing(self, director: "Iterator[int]") -> "Iterator[int]":
        """The same director, with the reserve. It weighs the program before each step."""

        def step() -> "int | None":
            self.weigh()
            return next(director, None)

        while (wait_ms := self.with_reserve(step)) is not None:
            yield wait_ms

    def weigh(self, collect: bool = True) -> None:
        """Call it with the reserve."""
        if self._free_at_start - _real_gc.mem_free() > self._most_used:
            if collect:
                gc.collect()
            self._most_used = max(self._most_used, self._free_at_start - _real_gc.mem_free())
