"""The tiles that cells are drawn with."""

from framebuf import MONO_VLSB, FrameBuffer
from micropython import const

from firmware.ui.tile_bitmaps import TILES_2, TILES_3, TILES_4, TILES_5, TILES_6

LARGEST_CELL = const(6)
BLANK_TILE = const(0)
GHOST_TILE = const(9)  # 1 to 8 are the kinds


def tiles_of_size(cell: int) -> "list[FrameBuffer]":
    columns = memoryview(bytearray((TILES_2, TILES_3, TILES_4, TILES_5, TILES_6)[cell - 2][2]))
    return [FrameBuffer(columns[tile * cell :], cell, cell, MONO_VLSB) for tile in range(10)]
