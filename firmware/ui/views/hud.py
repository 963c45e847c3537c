"""The figures and previews around the field. Each is redrawn only when its value changes."""

from micropython import const

from firmware.game.board import column_of, row_of
from firmware.game.manager import Manager
from firmware.gui.font import BOLD, SMALL, number_text, printable, thousands_text, time_text
from firmware.gui.painter import Painter
from firmware.ui.views.field_view import FieldView

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.ui.views.hold_hint import HoldHint

# The gauges, in the order in which they are brought up to date.
_NEXT = const(0)
_HOLD = const(1)
_SCORE = const(2)
_BEST = const(3)
_LEVEL = const(4)  # under timed rules, the clock
_LINES = const(5)
_GAUGES = const(6)
_STALE = const(-1)
_HELD_PREVIEW = const(3)


class Hud:
    hint: "HoldHint | None" = None

    def __init__(
        self, painter: Painter, manager: Manager, field: FieldView, best: int, is_demo: bool
    ) -> None:
        from firmware.ui.views.layout import hud_places, preview_places

        self._painter = painter
        self._manager = manager
        self._best = best
        self._is_demo = is_demo
        self._caption = printable("demo" if is_demo else manager.rules.name)
        self._shown = [_STALE] * _GAUGES
        self._covered = False
        self._places, self.banner_box = hud_places(painter.upright, field.x)
        self._previews = preview_places(painter.upright, self._places)

    def paint_labels(self) -> None:
        rules = self._manager.rules
        self._covered = False
        for gauge in range(_GAUGES):
            self._shown[gauge] = _STALE
        if self._painter.upright:
            self._label(b"BEST", 0, 10)
            self._label(b"TIME" if rules.is_timed() else b"LEVEL", 0, 17)
            self._label(b"TO GO" if rules.goal_lines else b"LINES", 44, 10)
            if rules.guideline:
                self._label(b"H", 58, 109)
            elif self._is_demo:
                for index in range(4):
                    self._painter.text_centred(
                        BOLD, self._caption[index : index + 1], 58 + 10 * index, 1, 59
                    )
            return
        self._heading(_NEXT, b"NEXT")
        self._heading(_SCORE, b"SCORE")
        self._heading(_BEST, b"BEST")
        self._heading(_LEVEL, b"TIME" if rules.is_timed() else b"LEVEL")
        self._heading(_LINES, b"TO GO" if rules.goal_lines else b"LINES")
        self._heading(_HOLD, b"HOLD" if rules.guideline else b"MODE")

    def cover(self) -> None:
        """Leave the banner's box alone until the labels are painted again."""
        self._covered = True

    def uncover(self) -> None:
        x, y, width, height = self.banner_box
        self._painter.canvas.fill_rect(x, y, width, height, 0)
        self.paint_labels()

    def previews(self) -> "list[tuple[int, int, int, int]]":
        """The x, y, cell size and kind of each piece that is shown outside the field."""
        block = self._manager.block
        kinds = block.dealer.upcoming[:3] + [block.held]
        if not self._manager.rules.guideline:
            del kinds[1:]
        return [place + (kind,) for place, kind in zip(self._previews, kinds)]

    def draw_one(self) -> bool:
        """Redraw the first gauge that is out of date. Return whether there was one."""
        for gauge in range(_GAUGES):
            value = self._value(gauge)
            if value != self._shown[gauge]:
                self._shown[gauge] = value
                if not (self._covered and self._under_banner(gauge)):
                    self._draw(gauge, value)
                    self._painter.panel.refresh()
                return True
        return False

    def _under_banner(self, gauge: int) -> bool:
        if self._painter.upright:
            return _SCORE <= gauge <= _LEVEL
        return gauge == _BEST

    def _value(self, gauge: int) -> int:
        rules, state = self._manager.rules, self._manager.state
        if gauge == _NEXT:
            upcoming = self._manager.block.dealer.upcoming
            return upcoming[0] | upcoming[1] << 4 | upcoming[2] << 8
        if gauge == _HOLD:
            return self._manager.block.held
        if gauge == _SCORE:
            return state.score
        if gauge == _BEST:
            return self._best if rules.goal_lines or self._is_demo else max(self._best, state.score)
        if gauge == _LINES:
            return state.lines_to_go() if rules.goal_lines else state.lines
        if rules.limit_ms:
            return (max(rules.limit_ms - state.played_ms(), 0) + 999) // 1000
        return state.played_ms() // 1000 if rules.is_timed() else state.level

    def _draw(self, gauge: int, value: int) -> None:
        x, y, room = self._places[gauge]
        rules = self._manager.rules
        small = self._painter.upright and gauge > _SCORE
        self._painter.canvas.fill_rect(x, y, room, 5 if small else 8, 0)
        if gauge == _NEXT:
            for preview in range(3 if rules.guideline else 1):
                self._draw_preview(preview, value >> 4 * preview & 15)
        elif gauge == _HOLD:
            if rules.guideline:
                self._draw_preview(_HELD_PREVIEW, value)
                if self.hint:
                    self.hint.paint(x, y, value)
            elif not self._painter.upright:
                self._draw_text(gauge, self._caption, False)
        elif gauge == _LEVEL and rules.is_timed():
            self._draw_text(gauge, time_text(min(value, 599) * 1000, False), small)
        elif gauge == _BEST and rules.goal_lines:
            self._draw_text(gauge, time_text(value, not small) if value else b"-", small)
        elif not self._draw_text(gauge, number_text(value), small):
            self._draw_text(gauge, thousands_text(value), small)

    def _draw_text(self, gauge: int, text: "bytes | bytearray", small: bool) -> bool:
        """Draw the text as large as it fits. Return False if it does not fit at all."""
        x, y, room = self._places[gauge]
        if not small and BOLD.width(text) <= room:
            BOLD.draw(self._painter.canvas, text, x, y)
        elif SMALL.width(text) <= room:
            SMALL.draw(self._painter.canvas, text, x, y if small else y + 1)
        else:
            return False
        return True

    def _draw_preview(self, preview: int, kind: int) -> None:
        x, y, cell = self._previews[preview]
        self._painter.canvas.fill_rect(x, y, 4 * cell, 2 * cell, 0)
        if kind:
            side = min(cell, 3)
            offsets, (near, far) = self._manager.block.shapes[kind - 1][0]
            if far - near < 4:  # the flat I
                y += cell // 2
            for offset in offsets:
                offset -= near
                self._painter.canvas.fill_rect(
                    x + column_of(offset) * cell, y + row_of(offset) * cell, side, side, 1
                )

    def _label(self, text: bytes, x: int, y: int) -> int:
        return SMALL.draw(self._painter.canvas, text, x, y)

    def _heading(self, gauge: int, text: bytes) -> None:
        x, y, room = self._places[gauge]
        end = self._label(text, x, y - 8) + 1
        self._painter.canvas.hline(end, y - 6, x + room - end, 1)
