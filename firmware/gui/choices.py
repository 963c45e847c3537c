"""A row or a column of labels, one of them chosen.

Given the choice that `was` painted last, these repaint only that label and the chosen one.
"""

from micropython import const

from firmware.gui.font import BOLD, SMALL
from firmware.gui.painter import Painter

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Labels = tuple[bytes | str, ...]

UNPAINTED = const(-1)


def paint_column(
    painter: Painter, labels: "Labels", chosen: int, y: int, pitch: int, was: int = UNPAINTED
) -> None:
    width = min(painter.width, 72)
    x = (painter.width - width) // 2
    for index in range(len(labels)) if was == UNPAINTED else (was, chosen):
        if index in (was, chosen):
            painter.slab(x, y + index * pitch, width, BOLD.height + 4, index == chosen)
        painter.text_centred(BOLD, labels[index], y + index * pitch + 2, index != chosen)


def paint_footer(painter: Painter, labels: "Labels", chosen: int, was: int = UNPAINTED) -> None:
    if painter.upright:
        paint_column(painter, labels, chosen, 84, 45 // max(len(labels), 3), was)
        return
    width = painter.width // len(labels)
    for index in range(len(labels)) if was == UNPAINTED else (was, chosen):
        if index in (was, chosen):
            painter.slab(index * width, 55, width, SMALL.height + 4, index == chosen)
        painter.text_centred(SMALL, labels[index], 57, index != chosen, index * width + width // 2)
