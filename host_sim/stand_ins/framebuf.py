"""`framebuf` for CPython, in the one-bit and one-byte formats. Tests hold it to the real one."""

from typing import Any

MONO_VLSB = MVLSB = 0
MONO_HLSB = 3
MONO_HMSB = 4
GS8 = 6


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
        self.__bytes = memoryview(buffer)
        if self.__bytes.readonly:
            raise TypeError("object with buffer protocol required")
        stride = stride or width
        if format not in (MONO_VLSB, MONO_HLSB, MONO_HMSB, GS8):
            raise ValueError("invalid format")
        if not (0 < width <= stride <= 0xFFFF and 0 < height <= 0xFFFF):
            raise ValueError
        if format in (MONO_HLSB, MONO_HMSB):
            stride = (stride + 7) & ~7
            needed = (height - 1) * stride // 8 + (width + 7) // 8
        else:
            needed = ((height - 1) // 8 if format == MONO_VLSB else height - 1) * stride + width
        if len(self.__bytes) < needed:
            raise ValueError
        self.__width, self.__height, self.__format, self.__stride = width, height, format, stride

    def __locate(self, x: int, y: int) -> tuple[int, int]:
        if self.__format == MONO_VLSB:
            return (y >> 3) * self.__stride + x, y & 7
        return (y * self.__stride + x) >> 3, x & 7 if self.__format == MONO_HMSB else 7 - (x & 7)

    def __get(self, x: int, y: int) -> int:
        if self.__format == GS8:
            return self.__bytes[y * self.__stride + x]
        index, bit = self.__locate(x, y)
        return self.__bytes[index] >> bit & 1

    def __set(self, x: int, y: int, colour: int) -> None:
        if self.__format == GS8:
            self.__bytes[y * self.__stride + x] = colour & 255
        else:
            index, bit = self.__locate(x, y)
            self.__bytes[index] = self.__bytes[index] & ~(1 << bit) | (colour != 0) << bit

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
        if self.__format == GS8:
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
        across, down = abs(x2 - x1), abs(y2 - y1)
        right, below = (1 if x2 > x1 else -1), (1 if y2 > y1 else -1)
        steps = max(across, down)
        for step in range(steps):
            x = x1 + right * ((2 * step * across + steps) // (2 * steps))
            y = y1 + below * ((2 * step * down + steps) // (2 * steps))
            self.__plot(x, y, colour)
        self.__plot(x2, y2, colour)

    def scroll(self, right: int, down: int, /) -> None:
        _need_ints(right, down)
        old = [[self.__get(x, y) for x in range(self.__width)] for y in range(self.__height)]
        for y, row in enumerate(old):
            for x, colour in enumerate(row):
                self.__plot(x + right, y + down, colour)

    def blit(
        self,
        source: "FrameBuffer",
        x: int,
        y: int,
        key: int = -1,
        palette: "FrameBuffer | None" = None,
        /,
    ) -> None:
        _need_ints(x, y, key)
        if not isinstance(source, FrameBuffer):  # tuples are taken only by newer releases
            raise TypeError("a FrameBuffer is required")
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

    def text(self, text: str, x: int, y: int, colour: int = 1, /) -> None:
        """Takes 8x8 pixels a letter, as on a board, but draws the game's bold letters."""
        from firmware.ui.glyphs import BOLD_GLYPHS

        _need_ints(x, y, colour)
        _, slot, _, columns = BOLD_GLYPHS
        for index, code in enumerate(text.upper().encode()):
            start = ((code if 32 <= code <= 90 else ord("?")) - 32) * slot
            for column, bits in enumerate(columns[start : start + slot]):
                for row in range(8):
                    if bits >> row & 1:
                        self.__plot(x + 8 * index + column, y + row, colour)


def FrameBuffer1(buffer: Any, width: int, height: int, stride: int = 0, /) -> FrameBuffer:
    return FrameBuffer(buffer, width, height, MONO_VLSB, stride)
