"""Two proportional fonts, and numbers as text. Drawing bytes allocates nothing."""

from framebuf import GS8, MONO_VLSB, FrameBuffer
from micropython import const

from firmware.gui.glyphs import BOLD_GLYPHS, SMALL_GLYPHS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Text = bytes | bytearray | str

_FIRST_CODE = const(32)
_LAST_CODE = const(90)  # Z
_UNKNOWN = const(63)  # ?
_ZERO = const(48)

# Swaps ink and paper in a blit.
_INVERSE = FrameBuffer(bytearray(b"\x01\x00"), 2, 1, MONO_VLSB)
# Holds the last number that was formatted, at its end. The zero bytes before it draw nothing.
_number = bytearray(10)


def _stand_in(code: int) -> int:
    """What is drawn for a byte that has no glyph. 0 draws nothing."""
    if 97 <= code <= 122:
        return code - 32  # the capital
    return 0 if 0x80 <= code < 0xC0 else _UNKNOWN  # once for all the bytes of a letter


class Font:
    """Has capitals only, and draws small letters as those. A str allocates, and bytes do not."""

    def __init__(self, height: int, slot: int, widths: bytes, columns: bytes) -> None:
        self.height = height
        self._slot = slot
        self._widths = widths
        # One FrameBuffer for each glyph would take 3 KiB, so each is copied into this one.
        glyph = bytearray(slot)
        self._glyph = FrameBuffer(glyph, slot, height, MONO_VLSB)
        self._glyph_bytes = FrameBuffer(glyph, slot, 1, GS8)
        self._all_bytes = FrameBuffer(bytearray(columns), len(columns), 1, GS8)

    def width(self, text: "Text") -> int:
        if isinstance(text, str):
            text = text.encode()
        widths = self._widths
        total = -1
        for code in text:
            if code and not _FIRST_CODE <= code <= _LAST_CODE:
                code = _stand_in(code)
            if code:
                total += widths[code - _FIRST_CODE] + 1
        return total

    def draw(self, canvas: FrameBuffer, text: "Text", x: int, y: int, ink: int = 1) -> int:
        """Return the x at which more text would follow."""
        glyph, glyph_bytes, all_bytes = self._glyph, self._glyph_bytes, self._all_bytes
        slot, widths = self._slot, self._widths
        for code in text.encode() if isinstance(text, str) else text:
            if code and not _FIRST_CODE <= code <= _LAST_CODE:
                code = _stand_in(code)
            if code:
                glyph_bytes.blit(all_bytes, (_FIRST_CODE - code) * slot, 0)
                if ink:
                    canvas.blit(glyph, x, y, 0)
                else:
                    canvas.blit(glyph, x, y, 1, _INVERSE)
                x += widths[code - _FIRST_CODE] + 1
        return x


SMALL = Font(*SMALL_GLYPHS)
BOLD = Font(*BOLD_GLYPHS)


def printable(text: str) -> bytes:
    """Any text in the letters that the fonts have."""
    return bytes(
        [code if _FIRST_CODE <= code <= _LAST_CODE else 32 for code in text.upper().encode()]
    )


def _write_digits(value: int, end: int) -> bytearray:
    for place in range(end - 1, -1, -1):
        _number[place] = _ZERO + value % 10 if value or place == end - 1 else 0
        value //= 10
    return _number


def number_text(value: int) -> bytearray:
    """The digits of a number. They are good until the next number or time is formatted."""
    return _write_digits(value, 10)


def thousands_text(value: int) -> bytearray:
    _number[9] = 75  # K
    return _write_digits(value // 1000, 9)


def time_text(ms: int, hundredths: bool) -> bytearray:
    """A time as 1:05, or as 1:05.27."""
    end = 10
    if hundredths:
        _write_digits(100 + ms // 10 % 100, end)
        end -= 3
        _number[end] = 46  # .
    _write_digits(100 + ms // 1000 % 60, end)
    _number[end - 3] = 58  # :
    return _write_digits(ms // 60_000, end - 3)
