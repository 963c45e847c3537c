"""The state task: scores, keeps the pace, pauses, and decides when a game is over."""

from firmware.game.board import HIDDEN_ROWS
from firmware.game.phases import ATTACHING, GAME_OVER, MOVING, OFF, PAUSE, SPAWN, START
from firmware.game.signals import (
    GAME_ATTACK,
    GAME_END,
    GAME_LEVEL_DUE,
    GAME_QUIT,
    GAME_RESTORE,
    SCREEN_AWARDS,
    SCREEN_GAME_PAUSED,
    TT_GAME_BLOCK_LOCK,
    TT_GAME_BLOCK_RESUME,
    TT_GAME_RESET,
    TT_GAME_SPAWN_BLOCK,
    TT_GAME_STATE_CHECK_GAME_OVER,
    TT_GAME_STATE_DROPPED,
    TT_GAME_STATE_LINES_CLEARED,
    TT_GAME_STATE_NO_LINES,
    TT_GAME_STATE_PAUSE,
    TT_GAME_STATE_RESET,
    TT_GAME_STATE_RESUME,
    TT_GAME_STATE_SETUP,
    TT_GAME_STATE_TIME_UP,
    TT_GAME_TIME_TICK,
)
from firmware.game.state import AWARD_LEVEL_UP, MATCH_LEVEL_MS
from firmware.game.task import GameTask, stop_timers
from firmware.kernel.timers import NOT_RUNNING


class StateTask(GameTask):
    def handle(self, signal: int, value: int) -> None:
        if signal == TT_GAME_STATE_CHECK_GAME_OVER:
            self._check_game_over()
        elif signal == TT_GAME_STATE_LINES_CLEARED or signal == TT_GAME_STATE_NO_LINES:
            self._score_lock(value)
        elif signal == TT_GAME_STATE_DROPPED:
            self.state.add_points(value)
        elif signal == TT_GAME_STATE_SETUP:
            self.state.setup(self.manager.rules, self.manager.speed, self.manager.first_level)
            self.start_tick()
            self.state.enter(START)
        elif signal == TT_GAME_STATE_RESET:
            self.state.reset()
        elif signal == TT_GAME_STATE_RESUME:
            self._resume()
        elif signal == TT_GAME_STATE_PAUSE or signal == TT_GAME_STATE_TIME_UP or signal == GAME_END:
            self._interrupt(signal)
        elif signal == GAME_QUIT:
            self.state.stop_clock()
            self.state.enter(OFF)
        elif signal == GAME_RESTORE:
            self._restore()
        elif signal == GAME_LEVEL_DUE and self.state.update_level():
            self.post(self.screen_task, SCREEN_AWARDS, AWARD_LEVEL_UP)
            self.start_tick()

    def _interrupt(self, signal: int) -> None:
        if self._is_mid_step():
            self.post(self.state_task, signal)  # try again behind the signals that finish the step
        elif self.state.phase != GAME_OVER:
            if signal == TT_GAME_STATE_PAUSE:
                self._pause()
            else:
                self._end()

    def _is_mid_step(self) -> bool:
        """Whether a piece is between landing and its successor's first move."""
        if self.state.phase == ATTACHING:
            return not self.timers.is_running(self.block_task, TT_GAME_SPAWN_BLOCK)
        return self.state.phase == SPAWN

    def _score_lock(self, lines: int) -> None:
        tick_ms = self.state.tick_ms
        all_clear = self.board.top_row() == self.board.floor
        awards = self.state.score_lock(lines, self.block.locked_spin, all_clear)
        if awards:
            self.post(self.screen_task, SCREEN_AWARDS, awards)
        if self.state.tick_ms != tick_ms:
            self.start_tick()
        garbage = self.manager.garbage
        if garbage and lines:
            if self.manager.rules.digs:
                self.state.garbage_left = garbage.rows_on_field()
            else:
                combo = self.state.clears_in_a_row - 1
                rows = garbage.attack(lines, self.block.locked_spin, awards, combo)
                if rows:
                    self.post(self.manager.rival_task, GAME_ATTACK, rows)
        if self.state.reached_goal():
            self.state.stop_clock()

    def _check_game_over(self) -> None:
        if (
            not self.block.fits()
            or self.block.locked_out
            or (self.manager.rules.top_row_ends and self.board.top_row() <= HIDDEN_ROWS)
            or self.state.reached_goal()
        ):
            self._end()
        else:
            self.state.enter(MOVING)
            self._run_clock()

    def _run_clock(self) -> None:
        if not (self.state.clock_running or self.state.reached_goal()):
            self.state.start_clock()
            if self.manager.rules.limit_ms:
                left_ms = max(self.manager.rules.limit_ms - self.state.banked_ms, 0)
                self.timers.set(self.state_task, TT_GAME_STATE_TIME_UP, left_ms)
            if self.manager.rules.rival:
                left_ms = MATCH_LEVEL_MS - self.state.banked_ms % MATCH_LEVEL_MS
                self.timers.set(self.state_task, GAME_LEVEL_DUE, left_ms, MATCH_LEVEL_MS)

    def _pause(self) -> None:
        if self.state.phase != PAUSE:
            self.manager.waits_ms = [
                self.timers.suspend(self.screen_task, TT_GAME_TIME_TICK),
                self.timers.suspend(self.block_task, TT_GAME_BLOCK_LOCK),
                self.timers.suspend(self.block_task, TT_GAME_SPAWN_BLOCK),
            ]
            self._halt()
            self.state.enter(PAUSE)
        self.post(self.screen_task, SCREEN_GAME_PAUSED)

    def _resume(self) -> None:
        tick_ms, lock_ms, spawn_ms = self.manager.waits_ms
        self.start_tick(tick_ms)
        self.post(self.block_task, TT_GAME_BLOCK_RESUME)
        if self.block.kind:
            self.state.enter(MOVING)
            if lock_ms != NOT_RUNNING:
                self.timers.set(self.block_task, TT_GAME_BLOCK_LOCK, lock_ms)
        elif spawn_ms != NOT_RUNNING:
            self.state.enter(ATTACHING)
            self.timers.set(self.block_task, TT_GAME_SPAWN_BLOCK, spawn_ms)
        else:  # it was paused before its first piece
            self.post(self.block_task, TT_GAME_SPAWN_BLOCK)
        self._run_clock()

    def _restore(self) -> None:
        from firmware.game.snapshot import restore_snapshot  # a small heap has no room to keep it

        restore_snapshot(self.manager, self.manager.snapshot)
        self.manager.snapshot = {}

    def _end(self) -> None:
        self._halt()
        self.state.enter(GAME_OVER)
        self.post(self.screen_task, TT_GAME_RESET)

    def _halt(self) -> None:
        self.state.stop_clock()
        stop_timers(self.timers, self.manager)
