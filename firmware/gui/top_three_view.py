"""Draws three results with their medals, between a title and a footer."""

from micropython import const

from firmware.gui.font import BOLD, SMALL
from firmware.gui.medals import MEDAL_1, MEDAL_2, MEDAL_3
from firmware.gui.painter import Painter

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_MARGIN = const(10)


def paint_top_three(painter: Painter, results: "list[Any]", owners: "list[str]") -> None:
    """A result is a number, or bytes such as b"1:05"."""
    for place, medal in enumerate((MEDAL_1, MEDAL_2, MEDAL_3)):
        text = results[place] if place < len(results) else b"-"
        if isinstance(text, int):
            text = str(text)
        if painter.upright:
            x, y, right = 1, 18 + 20 * place, 63
        else:
            x, y, right = _MARGIN, 13 + 14 * place, 128 - _MARGIN
        painter.bitmap(medal, x, y)
        if place < len(owners):
            if painter.upright:  # above the result
                painter.text_right(SMALL, owners[place], right, y)
                y += 3
            else:
                painter.text(BOLD, owners[place], x + 17, y + 5)
        font = painter.font_for(text, right - x - 14)
        painter.text_right(font, text, right, y + 8 - font.height // 2)
