"""Says how to hold a piece, where the one on hold will be. An optional part."""

from framebuf import MONO_VLSB, FrameBuffer

from firmware.gui.font import SMALL
from firmware.gui.painter import Painter
from firmware.ui.art.keys import KEY_ROTATE

_DOWNWARDS = (b"H", b"O", b"L", b"D")


class HoldHint:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        # A banner can have the hint redrawn in play, where `Painter.bitmap` would allocate.
        width, height, columns = KEY_ROTATE
        self._key = FrameBuffer(bytearray(columns), width, height, MONO_VLSB)

    def paint(self, x: int, y: int, held: int) -> None:
        """`x` and `y` are those of the empty place for the piece on hold."""
        painter = self._painter
        if painter.upright:  # a narrow strip above that place
            painter.canvas.fill_rect(x, y - 56, 9, 44, 0)
            if not held:
                for index in range(4):
                    painter.text(SMALL, _DOWNWARDS[index], x + 3, y - 56 + 6 * index)
                painter.canvas.blit(self._key, x, y - 30)
                painter.text(SMALL, b".5S", x, y - 21)
        elif not held:
            painter.canvas.blit(self._key, x, y)
            painter.text(SMALL, b"1/2 SEC", x + 12, y + 1)
