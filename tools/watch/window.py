"""The kit's window, with the board's insides beside it."""

import pygame

from host_sim.front_ends.kit_picture import DARK, GOLD, SILK, SIZE
from host_sim.front_ends.window import Window
from tools.watch.figures import HEADING, Row
from tools.watch.views import WatchedBoard

_ROW_PITCH = 18
_MARGIN = 10
_LEFT_EDGES = (0, 72)
_RIGHT_EDGES = (360, 435, 530)
_HEADINGS = (HEADING, ("Signals",), ("Printed",))


class WatchWindow(Window):
    side_width = 550

    def __init__(self, board: WatchedBoard, title: str) -> None:
        super().__init__(board, tinted=False)
        pygame.display.set_caption(title)
        self._board = board
        self._font = pygame.font.Font(None, 20)
        self._side = self._canvas.subsurface((SIZE[0], 0, self.side_width, SIZE[1]))
        self._rows: list[Row] = []

    def frame(self) -> bool:
        rows = self._board.notes((SIZE[1] - 2 * _MARGIN) // _ROW_PITCH)
        if rows != self._rows:
            self._rows = rows
            self._side.fill(DARK)
            for place, row in enumerate(rows):
                self._draw_row(row, _MARGIN + place * _ROW_PITCH)
            self._kits[0].drawn = None  # or the window would not be shown anew
        return super().frame()

    def _draw_row(self, row: Row, y: int) -> None:
        for column, cell in enumerate(row):
            label = self._font.render(cell[:200], True, GOLD if row in _HEADINGS else SILK)
            x = _LEFT_EDGES[column] if column < 2 else _RIGHT_EDGES[column - 2] - label.width
            self._side.blit(label, (_MARGIN + x, y))
