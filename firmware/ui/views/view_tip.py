"""Tells a new player of the tall view, beside the field. An optional part."""

from firmware.gui.font import SMALL
from firmware.gui.painter import Painter
from firmware.ui.views.hud import Hud

_LINES = (b"TOO SMALL?", b"TRY PAUSE >", b"VIEW: TALL")


def show_view_tip(painter: Painter, hud: Hud) -> None:
    hud.cover()
    x, y, width, height = hud.banner_box
    painter.canvas.fill_rect(x, y, width, height, 0)
    painter.slab(x, y, width, height)
    for index in range(len(_LINES)):
        painter.text_centred(SMALL, _LINES[index], y + 3 + 7 * index, 0, x + width // 2)
    painter.panel.refresh()
