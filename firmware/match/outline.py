"""A field as its rival sees it: which cells are filled, the falling piece's too."""

from micropython import const

from firmware.game.board import HIDDEN_ROWS, column_of, row_of
from firmware.game.manager import Manager

OUTLINE_ROWS = const(20)


class Outline:
    def __init__(self) -> None:
        self.rows = [0] * OUTLINE_ROWS  # from the top, with one bit for each cell
        self.waiting = 0  # rows of garbage

    def read(self, manager: Manager) -> None:
        rows, bits, block = self.rows, manager.board.bits, manager.block
        for row in range(OUTLINE_ROWS):
            rows[row] = bits[row + HIDDEN_ROWS]
        if block.kind:
            for place in block.shape[0]:
                row = row_of(block.origin + place) - HIDDEN_ROWS
                if row >= 0:
                    rows[row] |= 1 << column_of(block.origin + place)
        self.waiting = manager.garbage.waiting if manager.garbage else 0
