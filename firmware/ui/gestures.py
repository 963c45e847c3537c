"""Turns what three buttons do into the signals of a game. docs/playing.md shows the gestures."""

from micropython import const

from firmware.game.signals import (
    TASK_BLOCK,
    TASK_STATE,
    TT_GAME_BLOCK_HARD_DROP,
    TT_GAME_BLOCK_HOLD,
    TT_GAME_BLOCK_MOVE_LEFT,
    TT_GAME_BLOCK_ROTATE,
    TT_GAME_BLOCK_ROTATE_CCW,
    TT_GAME_BLOCK_SOFT_DROP,
    TT_GAME_BLOCK_UNDO_MOVE,
    TT_GAME_BLOCK_UNDO_ROTATE,
    TT_GAME_STATE_PAUSE,
)
from firmware.ui.button_ids import CCW, HARD, HOLD, RIGHT, ROTATE, SOFT
from firmware.ui.screen_task import ScreenTask
from firmware.ui.signals import GESTURE_LONG_ROTATE, GESTURE_REPEAT, GESTURE_SOFT_DROP

_CHORD_MS = const(50)
_CHORD_TAP_MS = const(200)
_SOFT_DROP_MS = const(40)
_HOLD_MS = const(300)
_PAUSE_MS = const(800)
_LOOK_AGAIN_MS = const(3)

_BOTH_SIDES = const(0b11)
_NONE = const(-1)


class Gestures:
    """A drop, a hold or an undo belongs to the piece that was in play when its gesture began."""

    def __init__(self, ui: ScreenTask) -> None:
        self._ui = ui
        self._post = ui.kernel.post
        self._buttons = ui.devices.buttons
        self._block = ui.manager.block
        self._repeat_delay_ms = ui.devices.repeat_delay_ms
        self._repeat_ms = ui.devices.repeat_ms
        self._held = 0  # one bit for each button that was pressed on this screen
        self._side = _NONE  # the one that repeats
        self._chord = False
        self._side_piece = self._rotate_piece = self._drop_piece = _NONE
        self._soft_dropping = False

    def press(self, button: int) -> None:
        self._held |= 1 << button
        if button <= RIGHT:
            self._press_side(button)
        elif button == ROTATE:
            self._post(TASK_BLOCK, TT_GAME_BLOCK_ROTATE)
            self._rotate_piece = self._block.serial
            self._ui.after(GESTURE_LONG_ROTATE, _PAUSE_MS)
        elif button == SOFT:
            self._drop_piece = self._block.serial
            self._ui.after(GESTURE_SOFT_DROP, 0, _SOFT_DROP_MS)
        elif button == HARD:
            self._post(TASK_BLOCK, TT_GAME_BLOCK_HARD_DROP)
        elif button == HOLD:
            self._post(TASK_BLOCK, TT_GAME_BLOCK_HOLD)
        elif button == CCW:
            self._post(TASK_BLOCK, TT_GAME_BLOCK_ROTATE_CCW)
        else:
            self._post(TASK_STATE, TT_GAME_STATE_PAUSE)

    def release(self, button: int) -> None:
        if not self._held >> button & 1:
            return
        self._held ^= 1 << button
        if button <= RIGHT:
            self._release_side(button)
        elif button == ROTATE:
            self._ui.cancel(GESTURE_LONG_ROTATE)
            if self._buttons.held_ms(ROTATE) >= _HOLD_MS:
                self._post_for(self._rotate_piece, TT_GAME_BLOCK_HOLD)
        elif button == SOFT and not self._chord:
            self._ui.cancel(GESTURE_SOFT_DROP)

    def handle(self, signal: int) -> None:
        # A button that is `opening` is either bouncing or being let go. Wait to see which.
        opening = self._buttons.opening
        if signal == GESTURE_REPEAT:
            if not opening >> self._side & 1:
                self._post(TASK_BLOCK, TT_GAME_BLOCK_MOVE_LEFT + self._side, 1)
        elif signal == GESTURE_SOFT_DROP:
            if self._chord and opening & _BOTH_SIDES:
                self._ui.after(GESTURE_SOFT_DROP, _LOOK_AGAIN_MS, _SOFT_DROP_MS)
            else:
                self._soft_dropping = True
                self._post_for(self._drop_piece, TT_GAME_BLOCK_SOFT_DROP)
        elif opening >> ROTATE & 1:
            self._ui.after(GESTURE_LONG_ROTATE, _LOOK_AGAIN_MS)
        else:
            self._post_for(self._rotate_piece, TT_GAME_BLOCK_UNDO_ROTATE)
            self._post(TASK_STATE, TT_GAME_STATE_PAUSE)

    def _press_side(self, side: int) -> None:
        if self._side == side ^ 1 and self._buttons.pressed_together(side ^ 1, side, _CHORD_MS):
            self._post(TASK_BLOCK, TT_GAME_BLOCK_UNDO_MOVE)
            self._stop_repeat()
            self._chord = True
            self._soft_dropping = False
            self._drop_piece = self._side_piece
            self._ui.after(GESTURE_SOFT_DROP, _CHORD_TAP_MS, _SOFT_DROP_MS)
        else:
            self._post(TASK_BLOCK, TT_GAME_BLOCK_MOVE_LEFT + side)
            self._side_piece = self._block.serial
            self._start_repeat(side)

    def _release_side(self, side: int) -> None:
        if self._chord:
            self._chord = False
            self._held &= ~_BOTH_SIDES  # the other half of the chord does nothing more
            self._ui.cancel(GESTURE_SOFT_DROP)
            if not self._soft_dropping:
                self._post_for(self._drop_piece, TT_GAME_BLOCK_HARD_DROP)
        elif side == self._side:
            if self._held & _BOTH_SIDES:
                self._start_repeat(side ^ 1)
            else:
                self._stop_repeat()

    def _start_repeat(self, side: int) -> None:
        self._side = side
        self._ui.after(GESTURE_REPEAT, self._repeat_delay_ms, self._repeat_ms)

    def _stop_repeat(self) -> None:
        self._side = _NONE
        self._ui.cancel(GESTURE_REPEAT)

    def _post_for(self, piece: int, signal: int) -> None:
        if piece == self._block.serial:
            self._post(TASK_BLOCK, signal)
