"""The modern rules' grace between touching down and locking."""

from micropython import const

from firmware.game.block import Block
from firmware.game.signals import TASK_BLOCK, TT_GAME_BLOCK_LOCK
from firmware.kernel.timers import Timers

_DELAY_MS = const(500)
_MAX_RESTARTS = const(15)


class LockDelay:
    """Keeps the timer that sends TT_GAME_BLOCK_LOCK."""

    def __init__(self, timers: Timers, block: Block, task: int = TASK_BLOCK) -> None:
        self._task = task
        self._timers = timers
        self._block = block
        self._lowest_row = -1
        self._restarts = 0
        self._touched = False

    def stop(self) -> None:
        """Forget the piece, and any lock that was coming for it."""
        self._timers.remove(self._task, TT_GAME_BLOCK_LOCK)
        self._lowest_row = -1

    def piece_moved(self, by_player: bool) -> None:
        if self._block.bottom_row() > self._lowest_row:
            if self._touched:
                self.stop()
            self._lowest_row = self._block.bottom_row()
            self._restarts = 0
            self._touched = False
        elif by_player and self._touched and self._restarts < _MAX_RESTARTS:
            self._restarts += 1
            self._lock_after(_DELAY_MS)
        if not self._block.is_resting():
            if self._touched and self._restarts < _MAX_RESTARTS:
                self._timers.remove(self._task, TT_GAME_BLOCK_LOCK)
        elif not self._timers.is_running(self._task, TT_GAME_BLOCK_LOCK):
            self._touched = True
            # A piece that has used up its time in the air gets no more on landing.
            self._lock_after(_DELAY_MS if self._restarts < _MAX_RESTARTS else 0)

    def _lock_after(self, delay_ms: int) -> None:
        self._timers.set(self._task, TT_GAME_BLOCK_LOCK, delay_ms)
