"""The figures that the PC gets ten times a second. They also tell it that the board is there."""

import gc
from array import array
from time import ticks_diff, ticks_ms, ticks_us

from tools.on_board.watch import kernel_tap, line, log, panel_copy
from tools.on_board.watch.choices import HAS_PANEL
from tools.on_board.watch.protocol import (
    DROP_COUNT,
    FREE_HEAP,
    FULLEST,
    HAS_NO_PANEL,
    NOISE_COUNT,
    NUMBER_MASK,
    STATUS,
    STATUS_WORDS,
    TIME,
)

EVERY_MS = 100
_WEIGH_MS = 1000

words = array("i", bytes(4 * STATUS_WORDS))
words[FREE_HEAP] = gc.mem_free()
sent_at = _weighed_at = ticks_ms()


def report() -> None:
    global sent_at
    sent_at = ticks_ms()
    weigh_heap(2 * _WEIGH_MS if HAS_PANEL else _WEIGH_MS)
    words[TIME] = ticks_us() & NUMBER_MASK  # type: ignore[operator]
    words[DROP_COUNT] = log.drop_count
    words[NOISE_COUNT] = line.noise_count
    if HAS_PANEL:
        words[HAS_NO_PANEL] = panel_copy.is_missing
    for index in range(3):
        words[FULLEST + index] = kernel_tap.fullest[index]
    line.put(STATUS, words)


def weigh_heap(every_ms: int = _WEIGH_MS) -> None:
    """It takes milliseconds. So it is best done just after a press, when the next is far off."""
    global _weighed_at
    if ticks_diff(ticks_ms(), _weighed_at) >= every_ms:
        _weighed_at = ticks_ms()
        words[FREE_HEAP] = gc.mem_free()
