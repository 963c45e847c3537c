"""A player for the Standby screen. It looks at the field and sends a person's signals."""

from micropython import const

from firmware.game.board import STRIDE, column_of, row_of
from firmware.game.manager import Manager
from firmware.game.signals import (
    TT_GAME_BLOCK_HARD_DROP,
    TT_GAME_BLOCK_MOVE_LEFT,
    TT_GAME_BLOCK_MOVE_RIGHT,
    TT_GAME_BLOCK_ROTATE,
)

# Pierre Dellacherie's six features, with Yiyuan Lee's El-Tetris weights times ten.
_LANDING_HEIGHT = const(-45)
_CLEARED_ROWS = const(34)
_ROW_EDGES = const(-32)
_COLUMN_EDGES = const(-93)
_HOLES = const(-79)
_WELLS = const(-34)

_WIDTH = const(10)
_FULL_ROW = const((1 << _WIDTH) - 1)
_WALLS = const(1 << _WIDTH + 1 | 1)
_ORIGINS = const(_WIDTH + 2)  # a piece's origin can lie up to three columns left of the field
_CHOICES = const(4 * _ORIGINS)
_WORST = const(-1_000_000)
_MOST_PRESSES = const(12)

_ONES = bytes([bin(bits).count("1") for bits in range(64)])


def _count_ones(bits: int) -> int:
    return _ONES[bits & 63] + _ONES[bits >> 6]


class DemoPlayer:
    """Call `think` until it returns False, then send what `next_signal` returns."""

    def __init__(self, manager: Manager) -> None:
        self._board = manager.board
        self._block = manager.block
        self._rows = [0] * self._board.floor  # one bit for each cell
        self._well_depths = bytearray(_WIDTH)
        self.begin()

    def begin(self) -> None:
        """Start on the piece that is in play."""
        self.serial = self._block.serial
        self._rows_read = 0
        self._choice = 0
        self._best = _WORST
        self._position = self._block.position
        self._column = column_of(self._block.origin)
        self._presses = 0

    def think(self) -> bool:
        """Do one short slice of the work. Return whether there is more."""
        if self._rows_read < len(self._rows):
            for row in range(self._rows_read, self._rows_read + 4):
                self._rows[row] = self._board.bits[row]
            self._rows_read += 4
            return True
        while self._choice < _CHOICES:
            self._choice += 1
            if self._consider((self._choice - 1) // _ORIGINS, (self._choice - 1) % _ORIGINS - 3):
                return True
        return False

    def next_signal(self) -> int:
        self._presses += 1
        if self._presses < _MOST_PRESSES:  # beyond that, something is in the way
            if self._block.position != self._position:
                return TT_GAME_BLOCK_ROTATE
            to_the_right = column_of(self._column - self._block.origin)
            if to_the_right:
                return TT_GAME_BLOCK_MOVE_RIGHT if to_the_right < 16 else TT_GAME_BLOCK_MOVE_LEFT
        return TT_GAME_BLOCK_HARD_DROP

    def _consider(self, position: int, column: int) -> bool:
        """Weigh one way to drop the piece. Return False if there is no such way."""
        shape = self._block.shapes[self._block.kind - 1][position]
        origin = row_of(self._block.origin) * STRIDE + column
        if not self._board.fits(shape, origin):
            return False
        origin = self._board.landing(shape, origin)
        near, far = shape[1]
        top, bottom = row_of(origin + near), row_of(origin + far)
        self._toggle(shape[0], origin)
        worth = _LANDING_HEIGHT * (2 * len(self._rows) - top - bottom) // 2 + self._weigh_field()
        self._toggle(shape[0], origin)
        if worth > self._best:
            self._best, self._position, self._column = worth, position, column
        return True

    def _toggle(self, offsets: "tuple[int, ...]", origin: int) -> None:
        for offset in offsets:
            self._rows[row_of(origin + offset)] ^= 1 << column_of(origin + offset)

    def _weigh_field(self) -> int:
        worth = above = covered = wells_above = 0
        for row in self._rows:
            if row == _FULL_ROW:
                worth += _CLEARED_ROWS
            elif row:
                walled = row << 1 | _WALLS
                # An empty row has two edges as well, so only the others count.
                worth += _ROW_EDGES * (_count_ones((walled ^ walled >> 1) & 0x7FF) - 2)
                worth += _COLUMN_EDGES * _count_ones(row ^ above)
                worth += _HOLES * _count_ones(covered & ~row)
                wells = walled & walled >> 2 & ~row & _FULL_ROW
                if wells:
                    worth += _WELLS * self._deepen(wells, wells_above)
                above, wells_above = row, wells
                covered |= row
        return worth + _COLUMN_EDGES * _count_ones(above ^ _FULL_ROW)

    def _deepen(self, wells: int, wells_above: int) -> int:
        """Add a row to each well, and return the sum of their depths."""
        total = 0
        for column in range(_WIDTH):
            if wells >> column & 1:
                depth = self._well_depths[column] + 1 if wells_above >> column & 1 else 1
                self._well_depths[column] = depth
                total += depth
        return total
