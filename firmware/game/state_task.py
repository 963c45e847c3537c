"""The state task: scores, keeps the pace, pauses, and decides when a game is over."""

from firmware.game.board import HIDDEN_ROWS
from firmware.game.phases import ATTACHING, GAME_OVER, MOVING, PAUSE, SPAWN, START
from firmware.game.signals import (
    SCREEN_AWARDS,
    SCREEN_GAME_PAUSED,
    TASK_BLOCK,
    TASK_SCREEN,
    TASK_STATE,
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
from firmware.game.task import GameTask


class StateTask(GameTask):
    def handle(self, signal: int, value: int) -> None:
        if signal == TT_GAME_STATE_CHECK_GAME_OVER:
            self._check_game_over()
        elif signal == TT_GAME_STATE_LINES_CLEARED or signal == TT_GAME_STATE_NO_LINES:
            self._score_lock(value)
        elif signal == TT_GAME_STATE_DROPPED:
            self.state.add_points(value)
        elif signal == TT_GAME_STATE_SETUP:
            self.state.setup(self.manager.rules, self.manager.speed)
            self._start_tick()
            self.state.enter(START)
        elif signal == TT_GAME_STATE_RESET:
            self.state.reset()
        elif signal == TT_GAME_STATE_RESUME:
            self._resume()
        elif self._is_mid_step():
            self.post(TASK_STATE, signal)  # try again behind the signals that finish the step
        elif self.state.phase != GAME_OVER:
            if signal == TT_GAME_STATE_TIME_UP:
                self._end()
            elif signal == TT_GAME_STATE_PAUSE:
                self._pause()

    def _is_mid_step(self) -> bool:
        """Whether a piece is between landing and its successor's first move."""
        if self.state.phase == ATTACHING:
            return not self.timers.is_running(TASK_BLOCK, TT_GAME_SPAWN_BLOCK)
        return self.state.phase == SPAWN

    def _score_lock(self, lines: int) -> None:
        tick_ms = self.state.tick_ms
        all_clear = self.board.top_row() == self.board.floor
        awards = self.state.score_lock(lines, self.block.locked_spin, all_clear)
        if awards:
            self.post(TASK_SCREEN, SCREEN_AWARDS, awards)
        if self.state.tick_ms != tick_ms:
            self._start_tick()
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
            self._play()

    def _play(self) -> None:
        self.state.enter(MOVING)
        rules = self.manager.rules
        if rules.is_timed() and not self.state.clock_running:
            self.state.start_clock()
            if rules.limit_ms:
                left_ms = max(rules.limit_ms - self.state.banked_ms, 0)
                self.timers.set(TASK_STATE, TT_GAME_STATE_TIME_UP, left_ms)

    def _pause(self) -> None:
        self._halt()
        if self.state.phase != PAUSE:
            self.state.enter(PAUSE)
        self.timers.remove_all(TASK_SCREEN)  # or a countdown that ends just now would resume
        self.post(TASK_SCREEN, SCREEN_GAME_PAUSED)

    def _resume(self) -> None:
        self._start_tick()
        self.post(TASK_BLOCK, TT_GAME_BLOCK_RESUME)
        if self.block.kind:
            self._play()
        else:
            self.post(TASK_BLOCK, TT_GAME_SPAWN_BLOCK)

    def _end(self) -> None:
        self._halt()
        self.state.enter(GAME_OVER)
        self.post(TASK_SCREEN, TT_GAME_RESET)

    def _halt(self) -> None:
        self.state.stop_clock()
        self.timers.remove_all(TASK_BLOCK)
        self.timers.remove(TASK_STATE, TT_GAME_STATE_TIME_UP)

    def _start_tick(self) -> None:
        self.timers.set(TASK_SCREEN, TT_GAME_TIME_TICK, self.state.tick_ms, self.state.tick_ms)
