"""The shapes that all screens are drawn from, on a canvas that is wide or upright."""

from framebuf import MONO_VLSB, FrameBuffer
from micropython import const

from firmware.gui.font import BOLD, SMALL, Font

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.gui.font import Text
    from firmware.gui.ports import Panel

    Bitmap = tuple[int, int, bytes]  # width, height, columns

_CONTRASTS = b"\x01\x28\x70\xcf\xff"


class Painter:
    def __init__(self, panel: "Panel") -> None:
        self.panel = panel
        self.set_view(0, 4)

    def set_view(self, quarter_turns: int, brightness: int) -> None:
        self.panel.turn(quarter_turns)
        self.panel.contrast(_CONTRASTS[brightness - 1])
        self.canvas = self.panel.canvas
        self.upright = self.panel.upright
        self.width = 64 if self.upright else 128
        self.height = 128 if self.upright else 64

    def text(self, font: Font, text: "Text", x: int, y: int, ink: int = 1) -> int:
        return font.draw(self.canvas, text, x, y, ink)

    def text_right(self, font: Font, text: "Text", right: int, y: int, ink: int = 1) -> None:
        font.draw(self.canvas, text, right - font.width(text), y, ink)

    def text_centred(self, font: Font, text: "Text", y: int, ink: int = 1, centre: int = 0) -> None:
        font.draw(self.canvas, text, (centre or self.width // 2) - font.width(text) // 2, y, ink)

    def font_for(self, text: "Text", room: int) -> Font:
        return BOLD if BOLD.width(text) <= room else SMALL

    def bitmap(self, bitmap: "Bitmap", x: int, y: int) -> None:
        self.canvas.blit(
            FrameBuffer(bytearray(bitmap[2]), bitmap[0], bitmap[1], MONO_VLSB), x, y, 0
        )

    def bitmap_centred(self, bitmap: "Bitmap", y: int) -> None:
        self.bitmap(bitmap, (self.width - bitmap[0]) // 2, y)

    def slab(self, x: int, y: int, width: int, height: int, ink: int = 1) -> None:
        """A filled box with its corners off."""
        self.canvas.fill_rect(x + 1, y, width - 2, height, ink)
        self.canvas.fill_rect(x, y + 1, width, height - 2, ink)

    def frame(self, x: int, y: int, width: int, height: int) -> None:
        """The outline of a slab, emptied inside."""
        self.slab(x, y, width, height)
        self.canvas.fill_rect(x + 1, y + 1, width - 2, height - 2, 0)

    def title(self, text: "Text") -> None:
        self.slab(0, 0, self.width, 11)
        font = self.font_for(text, self.width - 2)
        self.text_centred(font, text, (11 - font.height) // 2, 0)
