"""Rows with one hole: how many a clear sends, and those that wait to rise."""

from micropython import const

from firmware.game.block import FULL_SPIN
from firmware.game.board import STRIDE, Board
from firmware.game.pieces import KINDS
from firmware.game.state import AWARD_ALL_CLEAR, AWARD_BACK_TO_BACK

# By the number of lines, from 0, and by the combo.
_ROWS_SENT = (0, 0, 1, 2, 4)
_T_SPIN_ROWS = (0, 2, 4, 6)
_MINI_T_SPIN_ROWS = (0, 0, 1)
_COMBO_ROWS = (0, 0, 1, 1, 2, 2, 3, 3, 4)
_ALL_CLEAR_ROWS = const(10)

MOST_ATTACKS = const(24)
_MOST_RISING = const(8)
_WIDTH = const(10)
_KIND = KINDS + 1  # of a cell that belongs to no piece


class Garbage:
    """`attacks` holds the rows of each that waits, the oldest first, and then zeros."""

    def __init__(self, board: Board, seed: int) -> None:
        self._board = board
        self.attacks = [0] * (MOST_ATTACKS + 1)
        self.waiting = 0
        self.chance = seed % 30322 + 1  # its own, so that both sides get the same pieces
        self.hole = 0  # of the oldest attack
        self._move_hole()

    def add(self, rows: int) -> None:
        """With no place left, it joins the last attack."""
        self.attacks[min(self.attacks.index(0), MOST_ATTACKS - 1)] += rows
        self.waiting += rows

    def attack(self, lines: int, spin: int, awards: int, combo: int) -> int:
        """The rows that a clear sends, less those with which it cancels what waits here."""
        rows = (_T_SPIN_ROWS if spin == FULL_SPIN else _MINI_T_SPIN_ROWS if spin else _ROWS_SENT)[
            lines
        ]
        rows += _COMBO_ROWS[min(combo, 8)] + bool(awards & AWARD_BACK_TO_BACK)
        if awards & AWARD_ALL_CLEAR:
            rows += _ALL_CLEAR_ROWS
        while rows and self.waiting:
            self._take_row()
            rows -= 1
        return rows

    def rise(self) -> bool:
        """Return False if the stack was pushed off the top."""
        count = min(self.waiting, _MOST_RISING)
        fits = self._board.raise_stack(count)
        for row in range(self._board.floor - count, self._board.floor):
            self._board.fill_row(row, _KIND, self.hole)
            self._take_row()
        return fits

    def lay(self, count: int) -> None:
        """Cover the floor of an empty field, with no hole directly above another."""
        for row in range(self._board.floor - count, self._board.floor):
            self._board.fill_row(row, _KIND, self.hole)
            self._move_hole()

    def rows_on_field(self) -> int:
        board = self._board
        count = 0
        for row in range(board.top_row(), board.floor):
            for place in range(row * STRIDE, row * STRIDE + _WIDTH):
                if board.cells[place] == _KIND:
                    count += 1
                    break
        return count

    def as_list(self) -> "list[int]":
        """For a snapshot."""
        return [self.chance, self.hole] + [rows for rows in self.attacks if rows]

    def restore(self, stored: "list[int]") -> None:
        self.chance, self.hole, *attacks = stored
        for rows in attacks:
            self.add(rows)

    def _take_row(self) -> None:
        attacks = self.attacks
        self.waiting -= 1
        attacks[0] -= 1
        if not attacks[0]:
            attacks.append(attacks.pop(0))
            self._move_hole()

    def _move_hole(self) -> None:
        self.chance = self.chance * 170 % 30323  # Wichmann and Hill's third generator
        self.hole = (self.hole + 1 + self.chance % (_WIDTH - 1)) % _WIDTH
