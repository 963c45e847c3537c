"""Shows, beside the field, what rotate is about to do while it is kept down."""

from firmware.gui.font import BOLD, SMALL
from firmware.gui.painter import Painter
from firmware.ui.gesture_task import ARMED_STEPS, GestureTask
from firmware.ui.views.hud import Hud


def show_armed(painter: Painter, hud: Hud, gestures: GestureTask) -> None:
    """HOLD if letting go would hold the piece, and a bar that fills up towards the pause."""
    if not gestures.armed:
        hud.uncover()
        return
    hud.cover()
    x, y, width, height = hud.banner_box
    painter.canvas.fill_rect(x, y, width, height, 0)
    y += height // 2
    if gestures.will_hold:
        painter.slab(x, y - 12, width, 11)
        painter.text_centred(BOLD, b"HOLD", y - 10, 0, x + width // 2)
    painter.text_centred(SMALL, b"PAUSE", y + 1, 1, x + width // 2)
    painter.frame(x, y + 7, width, 4)
    painter.slab(x, y + 7, width * gestures.armed // ARMED_STEPS, 4)
    painter.panel.refresh()
