"""The words above and beneath Mode's pages."""

from micropython import const

from firmware.gui.font import BOLD, SMALL
from firmware.gui.painter import Painter
from firmware.ui.views.results import ENDS_PAUSED_GAME

_LINE_PITCH = const(7)


def paint_start_title(painter: Painter, title: "bytes | str", ends_paused_game: bool) -> None:
    painter.canvas.fill_rect(0, 0, painter.width, 13, 0)
    if not ends_paused_game:
        painter.title(title)
    elif painter.upright:
        painter.slab(0, 0, painter.width, 13)
        painter.text_centred(SMALL, b"THIS ENDS THE", 1, 0)
        painter.text_centred(SMALL, b"PAUSED GAME", 7, 0)
    else:
        painter.title(b"")
        painter.text(BOLD, title, 3, 2, 0)
        painter.text_right(SMALL, ENDS_PAUSED_GAME, painter.width - 3, 3, 0)


def paint_caption(painter: Painter, text: bytes, replaces_one: bool = False) -> int:
    """A line at the foot of the wide view, or up to three in the tall. Return where it begins."""
    most = 3 if painter.upright else 1
    top = painter.height - most * _LINE_PITCH - 2
    if replaces_one:
        painter.canvas.fill_rect(0, top + 1, painter.width, painter.height - top, 0)
    else:
        for x in range(0, painter.width, 2):
            painter.canvas.pixel(x, top, 1)
    lines = wrapped(text, painter.width - 4)[:most]
    y = top + 3 + (most - len(lines)) * _LINE_PITCH // 2
    for index, line in enumerate(lines):
        painter.text_centred(SMALL, line, y + index * _LINE_PITCH)
    return top


def wrapped(text: bytes, width: int) -> "list[bytes]":
    if text and SMALL.width(text) <= width:  # as most do, and measuring word by word is slow
        return [text]
    lines: list[bytes] = []
    for word in text.split():
        if lines and SMALL.width(lines[-1] + b" " + word) <= width:
            lines[-1] += b" " + word
        else:
            lines.append(word)
    return lines
