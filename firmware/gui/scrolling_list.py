"""Rows beneath a title, one of them chosen. It scrolls when they do not all fit."""

from micropython import const

from firmware.gui.font import BOLD, SMALL, Font
from firmware.gui.painter import Painter

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.gui.choices import Labels

    # It gets a row's index, the font, and the right edge, y and ink to draw with.
    ValuePainter = Callable[[int, Font, int, int, int], None]

_TOP = const(13)
_UNPAINTED = const(-1)


def _first_shown(chosen: int, visible: int, count: int) -> int:
    return max(min(chosen - visible // 2, count - visible), 0)


def paint_list(
    painter: Painter,
    labels: "Labels",
    chosen: int,
    paint_value: "ValuePainter | None" = None,
    was: int = _UNPAINTED,
    bottom: int = 0,
) -> None:
    """It reaches down to `bottom`, or else to the edge.

    Given the choice that `was` painted last, it repaints only two rows, unless it has to scroll.
    """
    count = len(labels)
    pitch, font = (11, SMALL) if painter.upright else (10, BOLD)
    track = (bottom or painter.height) - _TOP
    visible = track // pitch
    first = _first_shown(chosen, visible, count)
    if was != _UNPAINTED and _first_shown(was, visible, count) != first:
        painter.canvas.fill_rect(0, _TOP, painter.width, track, 0)
        was = _UNPAINTED
    width = painter.width
    if count > visible:
        width -= 4
        painter.canvas.vline(width + 2, _TOP, track, 1)
        painter.canvas.fill_rect(
            width + 1, _TOP + track * first // count, 3, track * visible // count + 1, 1
        )
    for index in range(first, min(first + visible, count)) if was == _UNPAINTED else (was, chosen):
        y = (16 if painter.upright else _TOP) + (index - first) * pitch
        ink = index != chosen
        if not ink or index == was:
            painter.slab(0, y + (not painter.upright), width, 9, not ink)
        painter.text(font, labels[index], 2, y + 2, ink)
        if paint_value:
            paint_value(index, font, width - 2, y + 2, ink)
