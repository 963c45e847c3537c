"""The board task: sets up the field and clears its full lines."""

from micropython import const

from firmware.game.signals import (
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

    def _check_lines(self) -> None:
        lines = self.board.clear_lines()
        if lines:
            self.post(self.state_task, TT_GAME_STATE_LINES_CLEARED, lines)
            self.post(self.screen_task, SCREEN_LINES_CLEARED)
            self.timers.set(self.block_task, TT_GAME_SPAWN_BLOCK, LINE_CLEAR_MS)
            return
        if self.block.locked_spin or self.state.clears_in_a_row:
            self.post(self.state_task, TT_GAME_STATE_NO_LINES)
        self.post(self.block_task, TT_GAME_SPAWN_BLOCK)
