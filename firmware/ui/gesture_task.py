"""The gesture task: makes a game's signals of what three buttons do. See docs/playing.md."""

from micropython import const

from firmware.game.game import Game
from firmware.game.signals import (
    TT_GAME_BLOCK_HARD_DROP,
    TT_GAME_BLOCK_HOLD,
    TT_GAME_BLOCK_MOVE_LEFT,
    TT_GAME_BLOCK_MOVE_RIGHT,
    TT_GAME_BLOCK_ROTATE,
    TT_GAME_BLOCK_ROTATE_CCW,
    TT_GAME_BLOCK_SOFT_DROP,
    TT_GAME_BLOCK_UNDO_MOVE,
    TT_GAME_BLOCK_UNDO_ROTATE,
)
from firmware.gui.button_ids import CCW, HARD, HOLD, LEFT, PAUSE_BUTTON, RIGHT, ROTATE, SOFT
from firmware.gui.signals import BUTTON_PRESSED, BUTTON_RELEASED
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.ui.signals import (
    GESTURE_LONG_ROTATE,
    GESTURE_REPEAT,
    GESTURE_SOFT_DROP,
    TASK_GESTURES,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.gui.ports import Devices

# The bits of the setting "chord".
CHORD_NO_SOFT = const(1)
CHORD_NO_HARD = const(2)
_NO_CHORDS = const(3)

_CHORD_MS = const(50)
_CHORD_TAP_MS = const(200)
_SOFT_DROP_MS = const(40)
_HOLD_MS = const(300)
_PAUSE_MS = const(800)
_LOOK_AGAIN_MS = const(3)

_BOTH_SIDES = const(0b11)
_NONE = const(-1)
_MOVES = (TT_GAME_BLOCK_MOVE_LEFT, TT_GAME_BLOCK_MOVE_RIGHT)  # by side
_TURNS = (TT_GAME_BLOCK_ROTATE, TT_GAME_BLOCK_ROTATE_CCW)


class GestureTask:
    """A drop, a hold or an undo belongs to the piece that was in play when its gesture began."""

    def __init__(self, kernel: Kernel, timers: Timers, game: Game, devices: "Devices") -> None:
        self._post = kernel.post
        self._timers = timers
        self._game = game
        self._block = game.manager.block
        self._buttons = devices.buttons
        self.wired_ms = {"repeat_delay_ms": devices.repeat_delay_ms, "repeat_ms": devices.repeat_ms}
        self.follow({})
        self.stop()

    def follow(self, settings: "dict[str, int]") -> None:
        """Take up the player's settings. A time that they have not chosen is the config's."""
        self._chord_bans = settings.get("chord", 0)
        self._turn_back = settings.get("turn_back", 0)
        self._repeat_delay_ms, self._repeat_ms = [
            settings.get(name) or self.wired_ms[name] for name in ("repeat_delay_ms", "repeat_ms")
        ]

    def stop(self) -> None:
        """Forget every gesture that is under way."""
        self._timers.remove_all(TASK_GESTURES)
        self._held = 0  # one bit for each button that was pressed on this screen
        self._side = _NONE  # the one that repeats
        self._chord = False
        self._side_piece = self._rotate_piece = self._drop_piece = _NONE
        self._soft_dropping = False

    def take(self, signal: int, button: int) -> None:
        """For the screen to pass BUTTON_PRESSED and BUTTON_RELEASED on, while there is play."""
        self._post(TASK_GESTURES, signal, button)

    def handle(self, signal: int, value: int) -> None:
        if signal == BUTTON_PRESSED:
            self._press(value)
        elif signal == BUTTON_RELEASED:
            self._release(value)
        elif signal == GESTURE_REPEAT:
            self._repeat()
        elif signal == GESTURE_SOFT_DROP:
            self._soft_drop()
        elif signal == GESTURE_LONG_ROTATE:
            self._long_rotate()

    def _press(self, button: int) -> None:
        self._held |= 1 << button
        if button == LEFT or button == RIGHT:
            self._press_side(button)
        elif button == ROTATE:
            self._game.steer(_TURNS[self._turn_back])
            self._rotate_piece = self._block.serial
            self._timers.set(TASK_GESTURES, GESTURE_LONG_ROTATE, _PAUSE_MS)
        elif button == SOFT:
            self._drop_piece = self._block.serial
            self._timers.set(TASK_GESTURES, GESTURE_SOFT_DROP, 0, _SOFT_DROP_MS)
        elif button == HARD:
            self._game.steer(TT_GAME_BLOCK_HARD_DROP)
        elif button == HOLD:
            self._game.steer(TT_GAME_BLOCK_HOLD)
        elif button == CCW:
            self._game.steer(_TURNS[self._turn_back ^ 1])
        elif button == PAUSE_BUTTON:
            self._game.pause()

    def _release(self, button: int) -> None:
        if not self._held >> button & 1:
            return
        self._held ^= 1 << button
        if button == LEFT or button == RIGHT:
            self._release_side(button)
        elif button == ROTATE:
            self._timers.remove(TASK_GESTURES, GESTURE_LONG_ROTATE)
            if self._buttons.held_ms(ROTATE) >= _HOLD_MS:
                self._steer_piece(self._rotate_piece, TT_GAME_BLOCK_HOLD)
        elif button == SOFT and not self._chord:
            self._timers.remove(TASK_GESTURES, GESTURE_SOFT_DROP)

    def _repeat(self) -> None:
        # A button that is `opening` is either bouncing or being let go. Wait to see which.
        if not self._buttons.opening >> self._side & 1:
            self._game.steer(_MOVES[self._side], 1)

    def _soft_drop(self) -> None:
        if self._chord and self._buttons.opening & _BOTH_SIDES:
            self._timers.set(TASK_GESTURES, GESTURE_SOFT_DROP, _LOOK_AGAIN_MS, _SOFT_DROP_MS)
        else:
            self._soft_dropping = True
            self._steer_piece(self._drop_piece, TT_GAME_BLOCK_SOFT_DROP)

    def _long_rotate(self) -> None:
        if self._buttons.opening >> ROTATE & 1:
            self._timers.set(TASK_GESTURES, GESTURE_LONG_ROTATE, _LOOK_AGAIN_MS)
        else:
            self._steer_piece(self._rotate_piece, TT_GAME_BLOCK_UNDO_ROTATE)
            self._game.pause()

    def _press_side(self, side: int) -> None:
        if self._side == side ^ 1 and self._buttons.pressed_together(side ^ 1, side, _CHORD_MS):
            self._game.steer(TT_GAME_BLOCK_UNDO_MOVE)
            self._stop_repeat()
            self._chord = True
            self._soft_dropping = False
            self._drop_piece = self._side_piece
            self._timers.set(TASK_GESTURES, GESTURE_SOFT_DROP, _CHORD_TAP_MS, _SOFT_DROP_MS)
        else:
            self._game.steer(_MOVES[side])
            self._side_piece = self._block.serial
            self._start_repeat(side)

    def _release_side(self, side: int) -> None:
        if self._chord:
            self._chord = False
            self._held &= ~_BOTH_SIDES  # the other half of the chord does nothing more
            self._timers.remove(TASK_GESTURES, GESTURE_SOFT_DROP)
            if not self._soft_dropping:
                self._steer_piece(self._drop_piece, TT_GAME_BLOCK_HARD_DROP)
        elif side == self._side:
            if self._held & _BOTH_SIDES:
                self._start_repeat(side ^ 1)
            else:
                self._stop_repeat()

    def _start_repeat(self, side: int) -> None:
        self._side = side
        self._timers.set(TASK_GESTURES, GESTURE_REPEAT, self._repeat_delay_ms, self._repeat_ms)

    def _stop_repeat(self) -> None:
        self._side = _NONE
        self._timers.remove(TASK_GESTURES, GESTURE_REPEAT)

    def _steer_piece(self, piece: int, signal: int) -> None:
        if piece == self._block.serial:
            self._game.steer(signal)
