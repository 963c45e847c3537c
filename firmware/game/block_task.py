"""The block task: spawns, steers, drops and locks the piece."""

from collections import deque

from micropython import const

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
_STEERING = (
    TT_GAME_BLOCK_MOVE_LEFT,
    TT_GAME_BLOCK_MOVE_RIGHT,
    TT_GAME_BLOCK_ROTATE,
    TT_GAME_BLOCK_ROTATE_CCW,
    TT_GAME_BLOCK_UNDO_MOVE,
    TT_GAME_BLOCK_UNDO_ROTATE,
)


class BlockTask(GameTask):
    def __init__(self, kernel: Kernel, timers: Timers, manager: Manager) -> None:
        super().__init__(kernel, timers, manager)
        self._lock_delay = LockDelay(timers, self.block, self.block_task)
        self._early: deque[int] = deque((), _MAX_EARLY)

    def handle(self, signal: int, value: int) -> None:
        if signal in _STEERING:
            if self.state.phase == MOVING:
                if self._steer(signal) and self.manager.rules.guideline:
                    self._lock_delay.piece_moved(True)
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
            self._forget()
            self.block.forget_undo()  # a gesture begun in the countdown has moved nothing
            self._moved_by_itself()
        elif self.state.phase == MOVING:
            if signal == TT_GAME_BLOCK_MOVE_DOWN:
                self._move_down()
            elif signal == TT_GAME_BLOCK_SOFT_DROP:
                self._soft_drop()
            elif signal == TT_GAME_BLOCK_HARD_DROP:
                self._earn(2 * self.block.drop())
                self._attach()
            elif signal == TT_GAME_BLOCK_HOLD:
                self._hold()

    def _steer(self, signal: int) -> bool:
        if signal == TT_GAME_BLOCK_MOVE_LEFT:
            return self.block.shift(-1)
        if signal == TT_GAME_BLOCK_MOVE_RIGHT:
            return self.block.shift(1)
        if signal == TT_GAME_BLOCK_ROTATE:
            return self.block.turn(1)
        if signal == TT_GAME_BLOCK_ROTATE_CCW:
            return self.block.turn(-1)
        if signal == TT_GAME_BLOCK_UNDO_MOVE:
            return self.block.undo_shift()
        return self.block.undo_turn()

    def _spawn(self, kind: int) -> None:
        self.state.enter(SPAWN)
        self.block.spawn(kind or self.block.dealer.deal())
        self._moved_by_itself()
        self.post(self.state_task, TT_GAME_STATE_CHECK_GAME_OVER)
        while self._early:
            self.post(self.block_task, self._early.popleft())

    def _move_down(self) -> None:
        self.state.enter(SHIFTING)
        rows = 0
        while rows < self.state.rows_per_tick and self.block.fall():
            rows += 1
        if rows or self.manager.rules.guideline:
            self.state.enter(MOVING)
            self._moved_by_itself()
        else:
            self._attach()

    def _soft_drop(self) -> None:
        if self.block.fall():
            self._earn(1)
            self._moved_by_itself()

    def _hold(self) -> None:
        if self.manager.rules.guideline and not self.block.hold_used:
            self._lock_delay.stop()
            self._spawn(self.block.swap_with_hold())

    def _attach(self) -> None:
        self._lock_delay.stop()
        self.state.enter(ATTACHING)
        self.post(self.block_task, TT_GAME_BLOCK_LOCK)

    def _lock(self) -> None:
        if not (self.block.kind and self.block.is_resting()):
            return
        if self.state.phase == MOVING:  # the lock delay has run out
            self._lock_delay.stop()
            self.state.enter(ATTACHING)
        if self.state.phase == ATTACHING:
            self.block.lock()
            self.post(self.screen_task, SCREEN_BLOCK_LOCKED)
            self.post(self.board_task, TT_GAME_BOARD_CHECK_LINES)

    def _moved_by_itself(self) -> None:
        if self.manager.rules.guideline and self.block.kind:
            self._lock_delay.piece_moved(False)

    def _earn(self, points: int) -> None:
        if points and self.manager.rules.guideline:
            self.post(self.state_task, TT_GAME_STATE_DROPPED, points)

    def _forget(self) -> None:
        self._lock_delay.stop()
        while self._early:
            self._early.popleft()
