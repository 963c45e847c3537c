"""What a game and the demo have in common: they run the tasks and show the field."""

from micropython import const

from firmware.game.board_task import LINE_CLEAR_MS
from firmware.game.phases import OFF
from firmware.game.signals import (
    SCREEN_AWARDS,
    SCREEN_BLOCK_LOCKED,
    SCREEN_LINES_CLEARED,
    TASK_BLOCK,
    TASK_BOARD,
    TASK_STATE,
    TT_GAME_BLOCK_MOVE_DOWN,
    TT_GAME_BLOCK_RESET,
    TT_GAME_BLOCK_SETUP,
    TT_GAME_BOARD_RESET,
    TT_GAME_BOARD_SETUP,
    TT_GAME_EXIT,
    TT_GAME_RESET,
    TT_GAME_STATE_RESET,
    TT_GAME_STATE_SETUP,
    TT_GAME_TIME_TICK,
)
from firmware.ui.banner import paint_banner
from firmware.ui.field_view import FieldView
from firmware.ui.hud import Hud
from firmware.ui.screen import Screen
from firmware.ui.signals import SCREEN_BANNER_END, SCREEN_FRAME

_EXIT_MS = const(2000)
_BANNER_MS = const(1400)
_WIPE_STEPS = const(5)


class PlayScreen(Screen):
    may_sleep = False
    # While the picture is frozen, it is not brought up to date with the game.
    frozen = True

    def set_up_game(self) -> None:
        """Start the game that the manager has been told to choose."""
        self.ui.kernel.post(TASK_BOARD, TT_GAME_BOARD_SETUP)
        self.ui.kernel.post(TASK_BLOCK, TT_GAME_BLOCK_SETUP)
        self.ui.kernel.post(TASK_STATE, TT_GAME_STATE_SETUP)

    def set_up_view(self, is_demo: bool = False) -> None:
        manager = self.ui.manager
        self.field = FieldView(self.painter, manager, self.saves.settings["ghost"])
        self.hud = Hud(
            self.painter, manager, self.field, self.saves.best(manager.rules.name), is_demo
        )
        self._held = manager.block.held
        self._wipe_step = 0
        self._awards = 0
        self._just_locked = False
        self.frozen = False
        self.dirty = True

    def leave(self) -> None:
        self.ui.timers.remove_all(TASK_BLOCK)
        self.ui.timers.remove_all(TASK_STATE)

    def handle(self, signal: int, value: int) -> None:
        if signal == TT_GAME_TIME_TICK:
            self.ui.kernel.post(TASK_BLOCK, TT_GAME_BLOCK_MOVE_DOWN)
        elif signal == SCREEN_BLOCK_LOCKED:
            self._show_lock()
        elif signal == SCREEN_LINES_CLEARED:
            self._wipe_step = 0
            # One step is left over, for the stack to settle before the next piece comes.
            self.ui.after(SCREEN_FRAME, 0, LINE_CLEAR_MS // (_WIPE_STEPS + 1))
        elif signal == SCREEN_FRAME:
            self._wipe()
        elif signal == SCREEN_AWARDS:
            self._awards = value
            self.ui.after(SCREEN_BANNER_END, _BANNER_MS)
        elif signal == SCREEN_BANNER_END:
            x, y, width, height = self.hud.banner_box
            self.painter.canvas.fill_rect(x, y, width, height, 0)
            self.hud.paint_labels()
        elif signal == TT_GAME_RESET:
            self._reset()
        elif signal == TT_GAME_EXIT:
            self.ui.manager.state.enter(OFF)
            self.game_exited()

    def game_ended(self) -> None:
        """The game is over, and its objects are about to be reset."""

    def game_exited(self) -> None:
        """The final field has been shown for long enough."""

    def paint(self) -> None:
        self.ui.tidy_heap(for_play=True)
        self.field.paint_frame()
        self.field.paint_stack()
        self.hud.paint_labels()

    def draw(self) -> bool:
        self._just_locked = False
        if self.dirty:
            super().draw()
        if self.frozen:
            return False
        if self._held != self.ui.manager.block.held:
            self._held = self.ui.manager.block.held
            self.field.forget_piece()
        self.field.draw_piece()
        if self._awards:
            self.hud.cover()
            paint_banner(self.painter, self.hud.banner_box, self._awards, self.ui.manager.state)
            self._awards = 0
            return True
        return self.hud.draw_one()

    def _show_lock(self) -> None:
        if self._just_locked:  # two in one turn of the loop: the block remembers only the last
            self.field.paint_stack()
        else:
            self.field.lock_piece()
        self._just_locked = True

    def _wipe(self) -> None:
        if self._wipe_step < _WIPE_STEPS:
            self.field.wipe_cleared_rows(self._wipe_step, _WIPE_STEPS - 1)
            self._wipe_step += 1
        else:
            self.ui.cancel(SCREEN_FRAME)
            self.field.paint_stack()

    def _reset(self) -> None:
        for signal in (TT_GAME_TIME_TICK, SCREEN_FRAME, SCREEN_BANNER_END):
            self.ui.cancel(signal)
        self._awards = 0
        self.dirty = True
        while self.draw():
            pass
        self.frozen = True
        self.game_ended()
        self.ui.after(TT_GAME_EXIT, _EXIT_MS)
        self.ui.kernel.post(TASK_BOARD, TT_GAME_BOARD_RESET)
        self.ui.kernel.post(TASK_STATE, TT_GAME_STATE_RESET)
        self.ui.kernel.post(TASK_BLOCK, TT_GAME_BLOCK_RESET)
