"""The falling piece, the ones to come, and the one on hold."""

from micropython import const

from firmware.game.board import HIDDEN_ROWS, STRIDE, Board, row_of
from firmware.game.dealer import Dealer
from firmware.game.pieces import KIND_T, kicks_of
from firmware.game.rules import TURN_SRS, Rules
from firmware.game.shapes import all_shapes

NO_SPIN = const(0)
MINI_SPIN = const(1)
FULL_SPIN = const(2)

# The cells diagonal to a T's centre, clockwise. In position p it points at p and p + 1.
_T_CORNERS = (STRIDE + 1, STRIDE + 3, 3 * STRIDE + 3, 3 * STRIDE + 1)


class Block:
    """`kind` is 0 while no piece is in play. `serial` changes whenever one comes or goes."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self._board = board
        self._turning = -1
        self.serial = 0
        self.setup(rules, 0)

    def setup(self, rules: Rules, seed: int) -> None:
        self._rules = rules
        if rules.turning != self._turning:
            self._turning = rules.turning
            self.shapes = []  # so that the old ones need no room beside the new
            self.shapes = all_shapes(rules.turning)
        self.dealer = Dealer(seed, rules.bag)
        self.reset()

    def reset(self) -> None:
        self.place(0, 0, 0)
        self.held = 0
        self.hold_used = False
        self.locked_kind = 0
        self.locked_shape = self.shape
        self.locked_origin = 0
        self.locked_spin = NO_SPIN
        self.locked_out = False

    def place(self, kind: int, position: int, origin: int) -> None:
        self.kind = kind
        self.position = position
        self.origin = origin
        self.shape = self.shapes[kind - 1][position]
        self.serial = self.serial + 1 & 0xFFFF
        self.turned_last = False
        self.took_fifth_kick = False  # in that turn
        # For the lock delay: how low the piece has been, and what it has done down there.
        self.lowest_row = -1
        self.touched_down = False
        self.delay_restarts = 0
        self.forget_undo()

    def forget_undo(self) -> None:
        # How far the last press has shifted the piece, and from where. Then the press before it.
        self._undo_step = self._earlier_step = self._undo_kick = 0
        self._undo_origin = self._earlier_origin = self.origin
        self._undo_position = self.position

    def spawn(self, kind: int) -> None:
        """Bring in a piece at the top, whether it fits or not."""
        self.place(kind, 0, (self._board.width - 3) // 2 - 1)
        near, far = self.shape[1]
        self.origin += (HIDDEN_ROWS - row_of(near)) * STRIDE
        if self._rules.guideline:
            # It starts above the field and comes into view as far as there is room.
            rows = row_of(far) - row_of(near) + 1
            self.origin -= rows * STRIDE
            if self.fits():
                for _ in range(rows):
                    self.fall()

    def fits(self) -> bool:
        return self._board.fits(self.shape, self.origin)

    def is_resting(self) -> bool:
        return not self._board.fits(self.shape, self.origin + STRIDE)

    def bottom_row(self) -> int:
        return row_of(self.origin + self.shape[1][1])

    def shift(self, step: int) -> bool:
        """Move one column, -1 for left or 1 for right, if there is room."""
        self._earlier_step, self._earlier_origin = self._undo_step, self._undo_origin
        self._undo_step, self._undo_origin = 0, self.origin
        return self.shift_further(step)

    def shift_further(self, step: int) -> bool:
        """The same for a held button's repeat, which is undone together with its press."""
        if not self._board.fits(self.shape, self.origin + step):
            return False
        self._undo_step += step
        self.origin += step
        self.turned_last = False
        return True

    def undo_shift(self) -> bool:
        """Take back the last press with its repeats. Called again, the press before it."""
        step, origin = self._undo_step, self._undo_origin
        self._undo_step, self._undo_origin = self._earlier_step, self._earlier_origin
        self._earlier_step = 0
        # A piece that has fallen off a ledge meanwhile has to go back up as well.
        return bool(step) and (
            self._try(self.position, self.origin - step) or self._try(self.position, origin)
        )

    def fall(self) -> bool:
        if self.is_resting():
            return False
        self.origin += STRIDE
        self.turned_last = False
        return True

    def drop(self) -> int:
        """Fall all the way, and return how many rows that was."""
        rows = row_of(self._board.landing(self.shape, self.origin) - self.origin)
        if rows:
            self.origin += rows * STRIDE
            self.turned_last = False
        return rows

    def turn(self, direction: int) -> bool:
        """Turn clockwise (1) or back (-1), with the first kick that fits."""
        self._undo_position = self.position
        target = self.position + direction & 3
        kicks = kicks_of(self.kind, self._turning, self.position if direction > 0 else target)
        for kick in kicks:
            self._undo_kick = kick * direction if self._turning == TURN_SRS else kick
            if self._try(target, self.origin + self._undo_kick):
                self.turned_last = True
                self.took_fifth_kick = self._turning == TURN_SRS and kick == kicks[4]
                return True
        return False

    def undo_turn(self) -> bool:
        if self._undo_position == self.position:
            return False
        if self._try(self._undo_position, self.origin - self._undo_kick):
            self.turned_last = False
            return True
        return False

    def swap_with_hold(self) -> int:
        """Put the piece on hold, and return the kind that was there, or 0."""
        kind = self.held
        self.held = self.kind
        self.hold_used = True
        self.place(0, 0, 0)
        return kind

    def lock(self) -> None:
        """Hand the piece over to the board. The `locked_*` attributes remember it."""
        self.locked_kind = self.kind
        self.locked_shape = self.shape
        self.locked_origin = self.origin
        self.locked_spin = self._spin()
        self.locked_out = self.bottom_row() < HIDDEN_ROWS
        for offset in self.shape[0]:
            self._board.put(self.origin + offset, self.kind)
        self.hold_used = False
        self.place(0, 0, 0)

    def _try(self, position: int, origin: int) -> bool:
        shape = self.shapes[self.kind - 1][position]
        if not self._board.fits(shape, origin):
            return False
        self.position = position
        self.shape = shape
        self.origin = origin
        return True

    def _spin(self) -> int:
        """The three-corner rule. It is a mini unless both corners that the T points at are filled,
        or the turn took the fifth kick.
        """
        if not (self._rules.guideline and self.kind == KIND_T and self.turned_last):
            return NO_SPIN
        front = back = 0
        for index in range(4):
            if self._board.cells[self.origin + _T_CORNERS[self.position + index & 3]]:
                if index < 2:
                    front += 1
                else:
                    back += 1
        if front + back < 3:
            return NO_SPIN
        return FULL_SPIN if front == 2 or self.took_fifth_kick else MINI_SPIN
