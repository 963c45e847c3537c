"""A row or a column of labels, one of them chosen."""

from firmware.ui.font import BOLD, SMALL
from firmware.ui.painter import Painter


def paint_column(
    painter: Painter, labels: "tuple[bytes, ...]", chosen: int, y: int, pitch: int
) -> None:
    width = min(painter.width, 72)
    painter.slab((painter.width - width) // 2, y + chosen * pitch, width, BOLD.height + 4)
    for index, label in enumerate(labels):
        painter.text_centred(BOLD, label, y + index * pitch + 2, index != chosen)


def paint_footer(painter: Painter, labels: "tuple[bytes, ...]", chosen: int) -> None:
    if painter.upright:
        paint_column(painter, labels, chosen, 84, 15)
        return
    width = painter.width // len(labels)
    painter.slab(chosen * width, 55, width, SMALL.height + 4)
    for index, label in enumerate(labels):
        painter.text_centred(SMALL, label, 57, index != chosen, index * width + width // 2)
