"""The gesture task: makes a game's signals of what three buttons do. See docs/playing.md."""

from micropython import const

from firmware.game.game import Game
from firmware.game.phases import ATTACHING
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

# The longest gap between left and right, and how long both must then be down to be a chord.
# Until they have been, it may be a roll from one side to the other, so the second press moves the
# piece. A roll overlaps by up to 30 ms and the bounce of its release, and a chord by 50 or more.
CHORD_TIMES = ((30, 0), (50, 40), (120, 45))
_CHORD_TAP_MS = const(200)
_SOFT_DROP_MS = const(40)
_HOLD_MS = const(300)
_PAUSE_MS = const(800)
_ARMED_STEP_MS = const(100)
ARMED_STEPS = const(5)  # from _HOLD_MS to _PAUSE_MS
_LOOK_AGAIN_MS = const(3)

# What left and right are doing together.
_APART = const(0)
_UNDECIDED = const(1)
_CHORD = const(2)
_LONG_CHORD = const(3)

_BOTH_SIDES = const(0b11)
_NONE = const(-1)
_MOVES = (TT_GAME_BLOCK_MOVE_LEFT, TT_GAME_BLOCK_MOVE_RIGHT)  # by side
_TURNS = (TT_GAME_BLOCK_ROTATE, TT_GAME_BLOCK_ROTATE_CCW)


class GestureTask:
    """A drop, a hold or an undo belongs to the piece that was in play when its gesture began.

    A screen calls `follow` before it passes on any press.
    """

    def __init__(self, kernel: Kernel, timers: Timers, game: Game, devices: "Devices") -> None:
        self._post = kernel.post
        self._timers = timers
        self._game = game
        self._block = game.manager.block
        self._buttons = devices.buttons
        self.wired_ms = {"repeat_delay_ms": devices.repeat_delay_ms, "repeat_ms": devices.repeat_ms}
        self.chord_times: tuple[tuple[int, int], ...] = CHORD_TIMES
        self.stop()

    def follow(self, settings: "dict[str, int]") -> None:
        """Take up the player's settings. A time that they have not chosen is the config's."""
        self._chord_bans = settings["chord"]
        self._turn_back = settings["turn_back"]
        self._repeat_delay_ms = settings["repeat_delay_ms"] or self.wired_ms["repeat_delay_ms"]
        self._repeat_ms = settings["repeat_ms"] or self.wired_ms["repeat_ms"]

    def stop(self) -> None:
        """Forget every gesture that is under way."""
        self._timers.remove_all(TASK_GESTURES)
        self._held = 0  # one bit for each button that was pressed on this screen
        self._side = _NONE  # the one that was pressed last, or that repeats
        self._sides = _APART
        self._side_piece = self._chord_piece = self._rotate_piece = self._drop_piece = _NONE
        self.armed = 0  # rises to ARMED_STEPS while rotate is kept down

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
            # While lines clear, the turn is kept for the next piece, and so is what follows it.
            clearing = self._game.manager.state.phase == ATTACHING
            self._rotate_piece = self._block.serial + clearing & 0xFFFF
            self._timers.set(TASK_GESTURES, GESTURE_LONG_ROTATE, _HOLD_MS)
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
            self.armed = 0
            if self._buttons.held_ms(ROTATE) >= _HOLD_MS:
                self._steer_piece(self._rotate_piece, TT_GAME_BLOCK_HOLD)
        elif button == SOFT and self._sides < _CHORD:
            self._timers.remove(TASK_GESTURES, GESTURE_SOFT_DROP)

    # A button that is `opening` is either bouncing or being let go. These wait to see which.

    def _repeat(self) -> None:
        if self._sides != _UNDECIDED:
            if not self._buttons.opening >> self._side & 1:
                self._game.steer(_MOVES[self._side], 1)
        elif not self._buttons.opening & _BOTH_SIDES:
            self._decide()

    def _soft_drop(self) -> None:
        signal = TT_GAME_BLOCK_SOFT_DROP
        if self._sides >= _CHORD:
            if self._buttons.opening & _BOTH_SIDES:
                self._timers.set(TASK_GESTURES, GESTURE_SOFT_DROP, _LOOK_AGAIN_MS, _SOFT_DROP_MS)
                return
            self._sides = _LONG_CHORD
            if self._chord_bans == CHORD_NO_SOFT:
                signal = TT_GAME_BLOCK_HARD_DROP
        self._steer_piece(self._drop_piece, signal)

    def _long_rotate(self) -> None:
        held_ms = self._buttons.held_ms(ROTATE)
        if self._buttons.opening >> ROTATE & 1:
            self._timers.set(TASK_GESTURES, GESTURE_LONG_ROTATE, _LOOK_AGAIN_MS)
        elif held_ms < _PAUSE_MS:
            self.armed = (held_ms - _HOLD_MS) // _ARMED_STEP_MS + 1
            # Whether letting go would now put the piece on hold.
            self.will_hold = (
                self._game.manager.rules.guideline
                and self._rotate_piece == self._block.serial
                and not self._block.hold_used
            )
            wait_ms = _ARMED_STEP_MS - held_ms % _ARMED_STEP_MS
            self._timers.set(TASK_GESTURES, GESTURE_LONG_ROTATE, wait_ms)
        else:
            self._steer_piece(self._rotate_piece, TT_GAME_BLOCK_UNDO_ROTATE)
            self._game.pause()

    def _press_side(self, side: int) -> None:
        self._needed_ms = _NONE  # the overlap that would make a chord of it
        if self._side == side ^ 1 and self._chord_bans != _NO_CHORDS:
            for gap_ms, overlap_ms in self.chord_times:
                if self._buttons.pressed_together(side ^ 1, side, gap_ms):
                    self._needed_ms = overlap_ms
                    break
        self._chord_piece, self._side_piece = self._side_piece, self._block.serial
        self._side = side
        if not self._needed_ms:
            self._begin_chord()
            return
        self._game.steer(_MOVES[side])
        if self._needed_ms == _NONE:
            self._timers.set(TASK_GESTURES, GESTURE_REPEAT, self._repeat_delay_ms, self._repeat_ms)
        else:
            self._sides = _UNDECIDED
            self._timers.set(TASK_GESTURES, GESTURE_REPEAT, self._needed_ms, _LOOK_AGAIN_MS)

    def _decide(self) -> None:
        """Make a chord or a roll of two loose presses."""
        if self._overlap_ms() >= self._needed_ms:
            self._game.steer(TT_GAME_BLOCK_UNDO_MOVE)  # the second press
            self._begin_chord()
        else:
            self._sides = _APART
            self._timers.remove(TASK_GESTURES, GESTURE_REPEAT)
            self._start_repeat(self._side, self._buttons.held_ms(self._side))

    def _begin_chord(self) -> None:
        self._game.steer(TT_GAME_BLOCK_UNDO_MOVE)  # the first press
        self._timers.remove(TASK_GESTURES, GESTURE_REPEAT)
        self._sides = _CHORD
        self._drop_piece = self._chord_piece
        wait_ms = 0 if self._chord_bans == CHORD_NO_HARD else _CHORD_TAP_MS - self._overlap_ms()
        self._timers.set(TASK_GESTURES, GESTURE_SOFT_DROP, wait_ms, _SOFT_DROP_MS)

    def _release_side(self, side: int) -> None:
        if self._sides == _UNDECIDED:
            self._decide()
        if self._sides:
            # Going by the times of the edges, a late timer cannot make a soft drop a hard one.
            is_tap = self._sides == _CHORD and self._overlap_ms() <= _CHORD_TAP_MS
            if is_tap and self._chord_bans != CHORD_NO_HARD:
                self._steer_piece(self._drop_piece, TT_GAME_BLOCK_HARD_DROP)
            self._sides = _APART
            self._side = _NONE
            self._held &= ~_BOTH_SIDES  # the other half of the chord does nothing more
            self._timers.remove(TASK_GESTURES, GESTURE_SOFT_DROP)
        elif side == self._side:
            if self._held & _BOTH_SIDES:
                self._start_repeat(side ^ 1)
            else:
                self._side = _NONE
                self._timers.remove(TASK_GESTURES, GESTURE_REPEAT)

    def _overlap_ms(self) -> int:
        return self._buttons.overlap_ms(self._side ^ 1, self._side)

    def _start_repeat(self, side: int, held_ms: int = 0) -> None:
        self._side = side
        self._timers.set(
            TASK_GESTURES, GESTURE_REPEAT, self._repeat_delay_ms - held_ms, self._repeat_ms
        )

    def _steer_piece(self, piece: int, signal: int) -> None:
        if piece == self._block.serial:
            self._game.steer(signal)
