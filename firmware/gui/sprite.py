"""A picture with frames and transparent parts. Drawing it allocates nothing."""

from framebuf import GS2_HMSB, FrameBuffer
from micropython import const

from firmware.gui.painter import Painter

_TRANSPARENT = const(2)  # a pixel is this, or 0 for dark, or 1 for lit


class Sprite:
    """The PC's tools turn each PNG of a program into a file that a board can read at once.

    That has the width and the height in two bytes each, and then the pixels as GS2_HMSB.
    """

    def __init__(self, png_name: str, frames: int = 1) -> None:
        """The frames lie side by side in the picture, and are all as wide."""
        with open(png_name.rsplit(".", 1)[0] + ".sprite", "rb") as file:
            width, self.height = (int.from_bytes(file.read(2), "big") for _ in range(2))
            pixels = _pixels(width, self.height)
            file.readinto(pixels)
        if frames < 1 or width % frames:
            raise ValueError("%s is %d wide, which is not %d frames" % (png_name, width, frames))
        self.width = width // frames
        sheet = FrameBuffer(pixels, width, self.height, GS2_HMSB)
        self._frames = []
        for index in range(frames):
            frame = FrameBuffer(_pixels(self.width, self.height), self.width, self.height, GS2_HMSB)
            frame.blit(sheet, -index * self.width, 0)
            self._frames.append(frame)

    def draw(self, painter: Painter, x: int, y: int, frame: int = 0) -> None:
        """`x` and `y` are its top left corner. After the last frame comes the first again."""
        painter.canvas.blit(self._frames[frame % len(self._frames)], x, y, _TRANSPARENT)


def _pixels(width: int, height: int) -> bytearray:
    return bytearray((width + 3) // 4 * height)
