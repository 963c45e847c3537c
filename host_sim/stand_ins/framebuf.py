"""`framebuf` for CPython. Tests hold it to the real one, in all but the shapes of its letters."""

from typing import Any

from host_sim.stand_ins import letters as _letters
from host_sim.stand_ins import outlines as _outlines

MONO_VLSB = MVLSB = 0
RGB565 = 1
GS4_HMSB = 2
MONO_HLSB = 3
MONO_HMSB = 4
GS2_HMSB = 5
GS8 = 6

_BITS = {MONO_VLSB: 1, MONO_HLSB: 1, MONO_HMSB: 1, GS2_HMSB: 2, GS4_HMSB: 4, GS8: 8, RGB565: 16}
_QUADRANTS = ((1, -1), (-1, -1), (-1, 1), (1, 1))  # in the order of the bits of an ellipse's mask


def _need_ints(*values: object) -> None:
    for value in values:
        if not isinstance(value, int):
            raise TypeError(f"can't convert {type(value).__name__} to int")


class FrameBuffer:
    def __init__(
        self, buffer: Any, width: int, height: int, format: int, stride: int = 0, /
    ) -> None:
        _need_ints(width, height, format, stride)
        # The mangled names keep these apart from a subclass's own, as in C.
        self.__bytes = memoryview(buffer).cast("B")
        if self.__bytes.readonly:
            raise TypeError("object with buffer protocol required")
        stride = stride or width
        if format not in _BITS:
            raise ValueError("invalid format")
        if not (0 < width <= stride <= 0xFFFF and 0 < height <= 0xFFFF):
            raise ValueError
        bits = self.__bits = _BITS[format]
        self.__mask = (1 << bits) - 1
        self.__low_first = format in (MONO_HMSB, GS2_HMSB)
        if format == MONO_VLSB:
            needed = (height - 1) // 8 * stride + width
        else:
            row_bytes = (stride * bits + 7) // 8
            stride = row_bytes * 8 // bits
            needed = (height - 1) * row_bytes + (width * bits + 7) // 8
        if len(self.__bytes) < needed:
            raise ValueError(f"the buffer has {len(self.__bytes)} bytes, and needs {needed}")
        if format == RGB565:
            self.__bytes = self.__bytes[:needed].cast("H")
        self.__width, self.__height, self.__format, self.__stride = width, height, format, stride

    def __repr__(self) -> str:
        return "<FrameBuffer>"

    def __locate(self, x: int, y: int) -> tuple[int, int]:
        """The byte and the lowest bit of a pixel that is smaller than a byte."""
        if self.__format == MONO_VLSB:
            return (y >> 3) * self.__stride + x, y & 7
        bit = (y * self.__stride + x) * self.__bits
        return bit >> 3, bit & 7 if self.__low_first else 8 - self.__bits - (bit & 7)

    def __get(self, x: int, y: int) -> int:
        if self.__bits >= 8:
            return self.__bytes[y * self.__stride + x]
        index, bit = self.__locate(x, y)
        return self.__bytes[index] >> bit & self.__mask

    def __set(self, x: int, y: int, colour: int) -> None:
        mask = self.__mask
        if self.__bits >= 8:
            self.__bytes[y * self.__stride + x] = colour & mask
        else:
            index, bit = self.__locate(x, y)
            colour = colour != 0 if mask == 1 else colour & mask
            self.__bytes[index] = self.__bytes[index] & ~(mask << bit) | colour << bit

    def __plot(self, x: int, y: int, colour: int) -> None:
        if 0 <= x < self.__width and 0 <= y < self.__height:
            self.__set(x, y, colour)

    def pixel(self, x: int, y: int, colour: int | None = None, /) -> int | None:
        _need_ints(x, y, colour or 0)
        if colour is not None:
            self.__plot(x, y, colour)
        elif 0 <= x < self.__width and 0 <= y < self.__height:
            return self.__get(x, y)
        return None

    def fill(self, colour: int, /) -> None:
        FrameBuffer.fill_rect(self, 0, 0, self.__width, self.__height, colour)

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int, /) -> None:
        _need_ints(x, y, width, height, colour)
        columns = range(max(x, 0), min(x + width, self.__width))
        rows = range(max(y, 0), min(y + height, self.__height))
        if self.__bits > 1:
            for row in rows:
                for column in columns:
                    self.__set(column, row, colour)
        elif columns and rows:
            self.__fill_bits(columns, rows, colour)

    def __fill_bits(self, columns: range, rows: range, colour: int) -> None:
        """Set up to eight pixels at a time: whole screens are cleared often."""
        vertical = self.__format == MONO_VLSB
        along, across = (rows, columns) if vertical else (columns, rows)
        masks: dict[int, int] = {}
        for place in along:
            index, bit = self.__locate(0, place) if vertical else self.__locate(place, 0)
            masks[index] = masks.get(index, 0) | 1 << bit
        step = 1 if vertical else self.__stride // 8
        data = self.__bytes
        for start, mask in masks.items():
            for index in range(start + across.start * step, start + across.stop * step, step):
                data[index] = data[index] | mask if colour else data[index] & ~mask

    def hline(self, x: int, y: int, width: int, colour: int, /) -> None:
        FrameBuffer.fill_rect(self, x, y, width, 1, colour)

    def vline(self, x: int, y: int, height: int, colour: int, /) -> None:
        FrameBuffer.fill_rect(self, x, y, 1, height, colour)

    def rect(
        self, x: int, y: int, width: int, height: int, colour: int, filled: bool = False, /
    ) -> None:
        if filled:
            FrameBuffer.fill_rect(self, x, y, width, height, colour)
            return
        for top in (y, y + height - 1):
            FrameBuffer.fill_rect(self, x, top, width, 1, colour)
        for left in (x, x + width - 1):
            FrameBuffer.fill_rect(self, left, y, 1, height, colour)

    def line(self, x1: int, y1: int, x2: int, y2: int, colour: int, /) -> None:
        _need_ints(x1, y1, x2, y2, colour)
        for x, y in _outlines.line_points((x1, y1), (x2, y2)):
            self.__plot(x, y, colour)

    def ellipse(
        self,
        x: int,
        y: int,
        x_radius: int,
        y_radius: int,
        colour: int,
        filled: bool = False,
        quadrants: int = 15,
        /,
    ) -> None:
        _need_ints(x, y, x_radius, y_radius, colour, quadrants)
        signs = [pair for bit, pair in enumerate(_QUADRANTS) if quadrants >> bit & 1]
        for across, down in _outlines.quarter_ellipse(x_radius, y_radius):
            for right, below in signs:
                if filled:
                    left = x if right > 0 else x - across
                    FrameBuffer.fill_rect(self, left, y + below * down, across + 1, 1, colour)
                else:
                    self.__plot(x + right * across, y + below * down, colour)

    def poly(self, x: int, y: int, coordinates: Any, colour: int, filled: bool = False, /) -> None:
        try:
            numbers = memoryview(coordinates).tolist()
        except TypeError:
            raise TypeError("object with buffer protocol required") from None
        _need_ints(x, y, colour, *numbers)
        corners = list(zip(numbers[::2], numbers[1::2], strict=False))
        if filled:
            for row, first, last in _outlines.polygon_spans(corners):
                FrameBuffer.fill_rect(self, x + first, y + row, last - first + 1, 1, colour)
        else:
            for (x1, y1), (x2, y2) in _outlines.edges(corners):
                FrameBuffer.line(self, x + x1, y + y1, x + x2, y + y2, colour)

    def scroll(self, right: int, down: int, /) -> None:
        _need_ints(right, down)
        old = [[self.__get(x, y) for x in range(self.__width)] for y in range(self.__height)]
        for y, row in enumerate(old):
            for x, colour in enumerate(row):
                self.__plot(x + right, y + down, colour)

    def blit(
        self,
        source: Any,
        x: int,
        y: int,
        key: int = -1,
        palette: Any = None,
        /,
    ) -> None:
        _need_ints(x, y, key)
        source, palette = _to_read(source), None if palette is None else _to_read(palette)
        columns = range(max(x, 0), min(x + source.__width, self.__width))
        rows = range(max(y, 0), min(y + source.__height, self.__height))
        if self.__format == source.__format == GS8 and key == -1 and palette is None:
            for column in columns if rows else ():
                self.__column(column, rows)[:] = source.__column(
                    column - x, range(rows.start - y, rows.stop - y)
                )
            return
        for row in rows:
            for column in columns:
                colour = source.__get(column - x, row - y)
                if palette is not None:
                    colour = palette.__get(colour, 0)
                if colour != key:
                    self.__set(column, row, colour)

    def __column(self, x: int, rows: range) -> memoryview:
        stride = self.__stride
        return self.__bytes[rows.start * stride + x : (rows.stop - 1) * stride + x + 1 : stride]

    def text(self, text: str | bytes, x: int, y: int, colour: int = 1, /) -> None:
        if not isinstance(text, str | bytes):
            raise TypeError(f"can't convert '{type(text).__name__}' object to str implicitly")
        _need_ints(x, y, colour)
        codes = text.encode() if isinstance(text, str) else text
        for index, code in enumerate(codes.partition(b"\0")[0]):
            for column, row in _letters.letter_points(code):
                self.__plot(x + 8 * index + column, y + row, colour)


def _to_read(source: Any) -> FrameBuffer:
    """A newer release's `blit` also takes a FrameBuffer's arguments, with bytes that are fixed."""
    if isinstance(source, tuple | list) and len(source) in (4, 5):
        return FrameBuffer(bytearray(source[0]), *source[1:])
    if not isinstance(source, FrameBuffer):
        raise TypeError("a FrameBuffer is required")
    return source


def FrameBuffer1(buffer: Any, width: int, height: int, stride: int = 0, /) -> FrameBuffer:
    return FrameBuffer(buffer, width, height, MONO_VLSB, stride)
