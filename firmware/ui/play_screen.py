"""What a game and the demo have in common: they pace a game and show the field."""

from micropython import const

from firmware.game.board_task import LINE_CLEAR_MS
from firmware.game.signals import (
    SCREEN_AWARDS,
    SCREEN_BLOCK_LOCKED,
    SCREEN_LINES_CLEARED,
    TT_GAME_EXIT,
    TT_GAME_RESET,
    TT_GAME_TIME_TICK,
)
from firmware.gui.signals import SCREEN_FRAME
from firmware.parts import HAS_BANNERS
from firmware.ui.screen import Screen
from firmware.ui.signals import SCREEN_BANNER_END
from firmware.ui.views.banner import paint_banner
from firmware.ui.views.field_view import FieldView
from firmware.ui.views.hud import Hud

_BANNER_MS = const(1400)
_WIPE_STEPS = const(5)


class PlayScreen(Screen):
    """`handle` notes what has happened, and `draw` shows it when no signal is waiting."""

    may_sleep = False
    # While the picture is frozen, it is not brought up to date with the game.
    frozen = True
    _locks = 0  # pieces that have locked, and are not painted as that yet

    def set_up_game(self) -> None:
        """Start the game that the manager has been told to choose."""
        self.game.set_up()

    def set_up_view(self, is_demo: bool = False) -> None:
        manager = self.manager
        settings = self.saves.settings
        self.field = FieldView(self.painter, manager, settings["ghost"], settings["tiles"])
        self.hud = Hud(
            self.painter, manager, self.field, self.saves.best(manager.rules.name), is_demo
        )
        self._held = manager.block.held
        self.wiping = False  # the board has dropped rows that the picture still shows
        self.stack_is_stale = self._banner_has_ended = False
        self._wipe_step = self._awards = self._locks = 0
        self.frozen = False
        self.dirty = True

    def leave(self) -> None:
        self.game.halt()

    def handle(self, signal: int, value: int) -> None:
        if signal == TT_GAME_TIME_TICK:
            self.game.handle(signal, value)
        elif signal == SCREEN_BLOCK_LOCKED:
            self._locks += 1
        elif signal == SCREEN_LINES_CLEARED:
            self.wiping = True
            self._wipe_step = -1
            # One step is left over, for the stack to settle before the next piece comes.
            self.navigator.after(SCREEN_FRAME, 0, LINE_CLEAR_MS // (_WIPE_STEPS + 1))
        elif signal == SCREEN_FRAME:
            self._step_wipe()
        elif signal == SCREEN_AWARDS:
            self._awards = value
            self.navigator.after(SCREEN_BANNER_END, _BANNER_MS)
        elif signal == SCREEN_BANNER_END:
            self._banner_has_ended = True
        elif signal == TT_GAME_RESET:
            self._freeze()
            self.game_ended()
            self.game.handle(signal, value)
        elif signal == TT_GAME_EXIT:
            self.game.handle(signal, value)
            self.game_exited()

    def game_ended(self) -> None:
        """The game is over, and its objects are about to be reset."""

    def game_exited(self) -> None:
        """The final field has been shown for long enough."""

    def paint(self) -> None:
        self.ui.tidy_heap(for_play=True)
        self.stack_is_stale = False
        self.field.paint_frame()
        self.field.paint_stack()
        self.hud.paint_labels()

    def draw(self) -> bool:
        """A little at a time, the most urgent first. Return True if there is more."""
        if self._locks:  # in a step of its own: a press made meanwhile moves the next piece first
            self._paint_locked_piece()
            return True
        if self.dirty:
            super().draw()
        if self.frozen:
            return False
        if self.stack_is_stale:
            self._paint_stack()
        if self._held != self.manager.block.held:
            self._held = self.manager.block.held
            self.field.forget_piece()
            if self._held:
                self.saves.settings["has_held"] = 1
        self.field.draw_piece()
        if self._banner_has_ended:
            self._banner_has_ended = False
            self.hud.uncover()
        if HAS_BANNERS and self._awards:
            self.hud.cover()
            paint_banner(self.painter, self.hud.banner_box, self._awards, self.manager.state)
            self._awards = 0
            return True
        return self.hud.draw_one()

    def _paint_locked_piece(self) -> None:
        if self._locks == 1:
            self.field.lock_piece()
        else:  # the block remembers only the last
            self.field.paint_stack()
        self._locks = 0

    def _paint_stack(self) -> None:
        self.stack_is_stale = False
        if self.wiping:
            self.field.wipe_cleared_rows(self._wipe_step, _WIPE_STEPS - 1)
        else:
            self.field.paint_stack()

    def _step_wipe(self) -> None:
        self.stack_is_stale = True
        self._wipe_step += 1
        if self._wipe_step == _WIPE_STEPS:
            self.wiping = False
            self.navigator.cancel(SCREEN_FRAME)

    def _freeze(self) -> None:
        """The one time that a handler draws: the signals that follow wipe the field."""
        for signal in (SCREEN_FRAME, SCREEN_BANNER_END):
            self.navigator.cancel(signal)
        self._awards = 0
        self.dirty = True
        while self.draw():
            pass
        self.frozen = True
