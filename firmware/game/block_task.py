"""The block task: spawns, steers, drops and locks the piece."""

from collections import deque
from time import ticks_diff, ticks_ms

from micropython import const

from firmware.game.board import row_of
from firmware.game.lock_delay import LockDelay
from firmware.game.manager import Manager
from firmware.game.phases import ATTACHING, MOVING, SHIFTING, SPAWN
from firmware.game.signals import (
    SCREEN_BLOCK_LOCKED,
    TT_GAME_BLOCK_HARD_DROP,
    TT_GAME_BLOCK_HOLD,
    TT_GAME_BLOCK_LOCK,
    TT_GAME_BLOCK_MOVE_DOWN,
    TT_GAME_BLOCK_MOVE_LEFT,
    TT_GAME_BLOCK_MOVE_RIGHT,
    TT_GAME_BLOCK_RESET,
    TT_GAME_BLOCK_RESUME,
    TT_GAME_BLOCK_ROTATE,
    TT_GAME_BLOCK_ROTATE_CCW,
    TT_GAME_BLOCK_SETUP,
    TT_GAME_BLOCK_SOFT_DROP,
    TT_GAME_BLOCK_UNDO_MOVE,
    TT_GAME_BLOCK_UNDO_ROTATE,
    TT_GAME_BOARD_CHECK_LINES,
    TT_GAME_SPAWN_BLOCK,
    TT_GAME_STATE_CHECK_GAME_OVER,
    TT_GAME_STATE_DROPPED,
)
from firmware.game.task import GameTask
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers

_MAX_EARLY = const(8)
# A hard drop this soon after a piece has locked by itself was meant for that piece.
_LATE_DROP_MS = const(200)
_LEFT_MARGIN = const(4)  # a piece's origin can lie left of the field, and so in the row above
_STEERING = (
    TT_GAME_BLOCK_MOVE_LEFT,
    TT_GAME_BLOCK_MOVE_RIGHT,
    TT_GAME_BLOCK_ROTATE,
    TT_GAME_BLOCK_ROTATE_CCW,
    TT_GAME_BLOCK_UNDO_MOVE,
    TT_GAME_BLOCK_UNDO_ROTATE,
    TT_GAME_BLOCK_HOLD,
)


class BlockTask(GameTask):
    def __init__(self, kernel: Kernel, timers: Timers, manager: Manager) -> None:
        super().__init__(kernel, timers, manager)
        self._lock_delay = LockDelay(timers, self.block, self.block_task)
        self._early: deque[int] = deque((), _MAX_EARLY)
        self._row = 0
        self._dropped = True  # whether the last piece to land was dropped hard
        self._locked_at = ticks_ms()

    def handle(self, signal: int, value: int) -> None:
        if signal in _STEERING:
            if self.state.phase == MOVING:
                if self._steer(signal, value):
                    self._moved(True)
            elif self.state.phase == ATTACHING and not value:
                # A press made while lines clear is kept for the next piece. A drop never is.
                self._early.append(signal)
        elif signal == TT_GAME_SPAWN_BLOCK:
            self._spawn(0)
        elif signal == TT_GAME_BLOCK_LOCK:
            self._lock()
        elif signal == TT_GAME_BLOCK_SETUP:
            self._forget()
            self.block.setup(self.manager.rules, self.manager.seed)
        elif signal == TT_GAME_BLOCK_RESET:
            self._forget()
            self.block.reset()
        elif signal == TT_GAME_BLOCK_RESUME:
            self.block.forget_undo()  # a gesture begun in the countdown has moved nothing
            self._settle()
        elif self.state.phase == MOVING:
            if signal == TT_GAME_BLOCK_MOVE_DOWN:
                self._move_down()
            elif signal == TT_GAME_BLOCK_SOFT_DROP:
                self._soft_drop()
            elif signal == TT_GAME_BLOCK_HARD_DROP:
                self._hard_drop()

    def _steer(self, signal: int, value: int) -> bool:
        if signal == TT_GAME_BLOCK_MOVE_LEFT or signal == TT_GAME_BLOCK_MOVE_RIGHT:
            step = -1 if signal == TT_GAME_BLOCK_MOVE_LEFT else 1
            if value:  # a held button's repeat
                return self.block.shift_further(step)
            return self.block.shift(step)
        if signal == TT_GAME_BLOCK_ROTATE:
            return self.block.turn(1)
        if signal == TT_GAME_BLOCK_ROTATE_CCW:
            return self.block.turn(-1)
        if signal == TT_GAME_BLOCK_UNDO_MOVE:
            return self.block.undo_shift()
        if signal == TT_GAME_BLOCK_UNDO_ROTATE:
            return self.block.undo_turn()
        self._hold()
        return False

    def _spawn(self, kind: int) -> None:
        self.state.enter(SPAWN)
        self.block.spawn(kind or self.block.dealer.deal())
        self._row = -1
        self._moved(False)
        self.post(self.state_task, TT_GAME_STATE_CHECK_GAME_OVER)
        while self._early:
            signal = self._early.popleft()
            self.post(self.block_task, signal)
            if signal == TT_GAME_BLOCK_HOLD and self._may_hold():
                return  # the rest is for the piece that the hold brings

    def _move_down(self) -> None:
        self.state.enter(SHIFTING)
        rows = 0
        while rows < self.state.rows_per_tick and self.block.fall():
            rows += 1
        if rows or self.manager.rules.guideline:
            self.state.enter(MOVING)
            self._settle()
        else:
            self._attach(False)

    def _soft_drop(self) -> None:
        if self.block.fall():
            self._earn(1)
            self._moved(False)

    def _hard_drop(self) -> None:
        if self._dropped or not 0 <= ticks_diff(ticks_ms(), self._locked_at) < _LATE_DROP_MS:
            self._earn(2 * self.block.drop())
            self._attach(True)

    def _may_hold(self) -> bool:
        return self.manager.rules.guideline and not self.block.hold_used

    def _hold(self) -> None:
        if self._may_hold():
            self._lock_delay.stop()
            self._spawn(self.block.swap_with_hold())

    def _attach(self, dropped: bool) -> None:
        self._land(dropped)
        self.post(self.block_task, TT_GAME_BLOCK_LOCK)

    def _land(self, dropped: bool) -> None:
        self._dropped = dropped
        self._locked_at = ticks_ms()
        self._lock_delay.stop()
        self.state.enter(ATTACHING)

    def _lock(self) -> None:
        if not (self.block.kind and self.block.is_resting()):
            return
        if self.state.phase == MOVING:  # the lock delay has run out
            self._land(False)
        if self.state.phase == ATTACHING:
            self.block.lock()
            self.state.pieces += 1
            self.post(self.screen_task, SCREEN_BLOCK_LOCKED, int(self._dropped))
            self.post(self.board_task, TT_GAME_BOARD_CHECK_LINES)

    def _moved(self, by_player: bool) -> None:
        """Under the modern rules, a piece gets a whole tick on each row that it is brought to."""
        if self.manager.rules.guideline:
            row, was_resting = self._row, self._lock_delay.is_resting
            self._settle(by_player)
            if row != self._row or was_resting and not self._lock_delay.is_resting:
                self.start_tick()

    def _settle(self, by_player: bool = False) -> None:
        if self.manager.rules.guideline and self.block.kind:
            self._row = row_of(self.block.origin + _LEFT_MARGIN)
            self._lock_delay.piece_moved(by_player)

    def _earn(self, points: int) -> None:
        if points and self.manager.rules.guideline:
            self.post(self.state_task, TT_GAME_STATE_DROPPED, points)

    def _forget(self) -> None:
        self._dropped = True
        self._lock_delay.stop()
        while self._early:
            self._early.popleft()
