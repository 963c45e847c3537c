"""A row or a column of labels, one of them chosen."""

from micropython import const

from firmware.gui.font import BOLD, SMALL
from firmware.gui.painter import Painter

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Labels = tuple[bytes | str, ...]


def paint_column(painter: Painter, labels: "Labels", chosen: int, y: int, pitch: int) -> None:
    width = min(painter.width, 72)
    painter.slab((painter.width - width) // 2, y + chosen * pitch, width, BOLD.height + 4)
    for index, label in enumerate(labels):
        painter.text_centred(BOLD, label, y + index * pitch + 2, index != chosen)


def paint_footer(painter: Painter, labels: "Labels", chosen: int) -> None:
    if painter.upright:
        paint_column(painter, labels, chosen, 84, 45 // max(len(labels), 3))
        return
    width = painter.width // len(labels)
    painter.slab(chosen * width, 55, width, SMALL.height + 4)
    for index, label in enumerate(labels):
        painter.text_centred(SMALL, label, 57, index != chosen, index * width + width // 2)
