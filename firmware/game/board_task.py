"""The board task: sets up the field and clears its full lines."""

from micropython import const

from firmware.game.signals import (
    GAME_ATTACK,
    SCREEN_GARBAGE_ROSE,
    SCREEN_LINES_CLEARED,
    TT_GAME_BOARD_CHECK_LINES,
    TT_GAME_BOARD_RESET,
    TT_GAME_BOARD_SETUP,
    TT_GAME_SPAWN_BLOCK,
    TT_GAME_STATE_LINES_CLEARED,
    TT_GAME_STATE_NO_LINES,
)
from firmware.game.task import GameTask

LINE_CLEAR_MS = const(240)


class BoardTask(GameTask):
    def handle(self, signal: int, value: int) -> None:
        if signal == TT_GAME_BOARD_CHECK_LINES:
            self._check_lines()
        elif signal == TT_GAME_BOARD_SETUP or signal == TT_GAME_BOARD_RESET:
            self.board.setup(self.manager.width, self.manager.height)
            if self.manager.garbage and signal == TT_GAME_BOARD_SETUP:
                self.manager.garbage.lay(self.manager.rules.goal_lines)
        elif signal == GAME_ATTACK and self.manager.garbage:
            self.manager.garbage.add(value)

    def _check_lines(self) -> None:
        lines = self.board.clear_lines()
        if lines:
            self.post(self.state_task, TT_GAME_STATE_LINES_CLEARED, lines)
            self.post(self.screen_task, SCREEN_LINES_CLEARED)
            self.timers.set(self.block_task, TT_GAME_SPAWN_BLOCK, LINE_CLEAR_MS)
            return
        if self.block.locked_spin or self.state.clears_in_a_row or self.manager.rules.piece_points:
            self.post(self.state_task, TT_GAME_STATE_NO_LINES)
        if self.manager.garbage and self.manager.garbage.waiting:
            self.block.locked_out |= not self.manager.garbage.rise()
            self.post(self.screen_task, SCREEN_GARBAGE_ROSE)
        self.post(self.block_task, TT_GAME_SPAWN_BLOCK)
