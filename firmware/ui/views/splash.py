"""The first picture. It is drawn before the rest of the game has been loaded."""

from firmware.gui.font import SMALL
from firmware.gui.painter import Painter
from firmware.ui.art.logo_bitmaps import LOGO_LARGE, LOGO_SMALL, SKYLINE


def paint_splash(painter: Painter) -> None:
    if painter.upright:
        painter.bitmap_centred(LOGO_SMALL, 38)
        painter.text_centred(SMALL, b"MICROPYTHON", 59)
    else:
        painter.bitmap_centred(LOGO_LARGE, 7)
        painter.text_centred(SMALL, b"MICROPYTHON", 37)
    for x in range(0, painter.width, SKYLINE[0]):
        painter.bitmap(SKYLINE, x, painter.height - SKYLINE[1])
