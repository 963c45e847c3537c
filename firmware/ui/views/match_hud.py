"""What surrounds the field in a match: the rival's field, the garbage meters, and the pieces."""

from micropython import const

from firmware.game.manager import Manager
from firmware.gui.font import BOLD, SMALL, number_text
from firmware.gui.painter import Painter
from firmware.match.outline import OUTLINE_ROWS
from firmware.ui.matches.match import Match
from firmware.ui.views.field_view import FieldView
from firmware.ui.views.hud import Hud

_STALE = const(-1)
_HELD_PREVIEW = const(3)
_HELD_PLACE = const(1)

# What is kept up to date beside the rival's rows, the most urgent first.
_OWN_METER = const(0)
_NEXT = const(1)
_HOLD = const(2)
_LEVEL = const(3)
_RIVALS_METER = const(4)
_GAUGES = const(5)

# For the wide and the tall view: the x and y of the rival's field, and its cells' width and height.
_RIVAL_PLACES = ((96, 2, 3, 3), (1, 2, 2, 1))
_WIDE_PREVIEWS = ((0, 9, 4), (18, 10, 3), (32, 10, 3), (0, 53, 4))


class MatchHud(Hud):
    def __init__(self, painter: Painter, manager: Manager, field: FieldView, match: Match) -> None:
        super().__init__(painter, manager, field, 0, False)
        self._field = field
        self._match = match
        self._rival_place = _RIVAL_PLACES[painter.upright]
        self._shown = [_STALE] * _GAUGES
        self._rows = [_STALE] * OUTLINE_ROWS
        if not painter.upright:
            self._previews = _WIDE_PREVIEWS

    def paint_labels(self) -> None:
        self._covered = False
        for gauge in range(_GAUGES):
            self._shown[gauge] = _STALE
        for row in range(OUTLINE_ROWS):
            self._rows[row] = _STALE
        canvas = self._painter.canvas
        if self._painter.upright:
            canvas.rect(0, 1, 22, 22, 1)
            self._label(b"LEVEL", 24, 1)
            self._label(b"H", 58, 109)
            return
        canvas.rect(94, 0, 34, 64, 1)
        self._wide_heading(b"NEXT", 1)
        self._wide_heading(b"LEVEL", 23)
        self._wide_heading(b"HOLD", 45)

    def draw_one(self) -> bool:
        rival = self._match.rival()
        for gauge in range(_GAUGES):
            value = rival.waiting if gauge == _RIVALS_METER else self._value(gauge)
            if value != self._shown[gauge]:
                self._shown[gauge] = value
                if not self._is_hidden(gauge):
                    self._draw(gauge, value)
                    self._painter.panel.refresh()
                return True
        if rival.rows == self._rows or self._is_hidden(_RIVALS_METER):
            return False
        row = 0
        while rival.rows[row] == self._rows[row]:
            row += 1
        self._rows[row] = rival.rows[row]
        self._draw_rivals_row(row)
        return True

    def _is_hidden(self, gauge: int) -> bool:
        if self._painter.upright:
            return self._covered and (gauge == _LEVEL or gauge == _RIVALS_METER)
        return self._covered and gauge == _LEVEL

    def _value(self, gauge: int) -> int:
        manager = self._manager
        if gauge == _OWN_METER:
            return manager.garbage.waiting if manager.garbage else 0
        if gauge == _NEXT:
            upcoming = manager.block.dealer.upcoming
            return upcoming[0] | upcoming[1] << 4 | upcoming[2] << 8
        return manager.block.held if gauge == _HOLD else manager.state.level

    def _draw(self, gauge: int, value: int) -> None:
        field, upright = self._field, self._painter.upright
        if gauge == _OWN_METER:
            self._draw_meter(
                field.x + field.width + (1 if upright else 3), field.y, field.cell, value
            )
        elif gauge == _RIVALS_METER:
            _, y, _, pitch = self._rival_place
            self._draw_meter(22 if upright else 91, y, pitch, value)
        elif gauge == _NEXT:
            for preview in range(3):
                self._draw_preview(preview, value >> 4 * preview & 15)
        elif gauge == _HOLD:
            self._draw_held(value)
        else:
            x, y = (28, 9) if upright else (0, 31)
            self._painter.canvas.fill_rect(x, y, 13, BOLD.height, 0)
            self._painter.text(BOLD, number_text(min(value, 99)), x, y)

    def _draw_held(self, kind: int) -> None:
        x, y, room = self._places[_HELD_PLACE]
        self._painter.canvas.fill_rect(x, y, room, 8, 0)
        self._draw_preview(_HELD_PREVIEW, kind)
        if self.hint:
            self.hint.paint(x, y, kind)

    def _draw_meter(self, x: int, top: int, pitch: int, rows: int) -> None:
        """A bar beside a field, as high as the rows that wait."""
        height = min(rows, OUTLINE_ROWS) * pitch
        self._painter.canvas.fill_rect(x, top, 2, OUTLINE_ROWS * pitch, 0)
        self._painter.canvas.fill_rect(x, top + OUTLINE_ROWS * pitch - height, 2, height, 1)

    def _draw_rivals_row(self, row: int) -> None:
        x, y, width, height = self._rival_place
        y += row * height
        canvas, bits = self._painter.canvas, self._rows[row]
        canvas.fill_rect(x, y, 10 * width, height, 0)
        while bits:
            if bits & 1:
                canvas.fill_rect(x, y, width, height, 1)
            bits >>= 1
            x += width
        self._painter.panel.refresh()

    def _wide_heading(self, text: bytes, y: int) -> None:
        end = SMALL.draw(self._painter.canvas, text, 0, y) + 1
        self._painter.canvas.hline(end, y + 2, 44 - end, 1)
