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
        self.is_resting = False  # as of the last move

    def stop(self) -> None:
        """Forget the piece, and any lock that was coming for it."""
        self._timers.remove(self._task, TT_GAME_BLOCK_LOCK)
        self._block.lowest_row = -1

    def piece_moved(self, by_player: bool) -> None:
        block = self._block
        row = block.bottom_row()
        if row > block.lowest_row:
            if block.touched_down:
                self.stop()
            block.lowest_row = row
            block.delay_restarts = 0
            block.touched_down = False
        elif by_player and block.touched_down and block.delay_restarts < _MAX_RESTARTS:
            block.delay_restarts += 1
            self._lock_after(_DELAY_MS)
        self.is_resting = block.is_resting()
        if not self.is_resting:
            if block.touched_down and block.delay_restarts < _MAX_RESTARTS:
                self._timers.remove(self._task, TT_GAME_BLOCK_LOCK)
        elif not self._timers.is_running(self._task, TT_GAME_BLOCK_LOCK):
            block.touched_down = True
            # A piece that has used up its time in the air gets no more on landing.
            self._lock_after(_DELAY_MS if block.delay_restarts < _MAX_RESTARTS else 0)

    def _lock_after(self, delay_ms: int) -> None:
        self._timers.set(self._task, TT_GAME_BLOCK_LOCK, delay_ms)
