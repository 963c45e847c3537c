"""The tiles that cells are drawn with."""

from framebuf import MONO_VLSB, FrameBuffer

from firmware.ui.tile_bitmaps import TILES_2, TILES_3, TILES_4, TILES_5, TILES_6


def tiles_of_size(cell: int) -> "list[FrameBuffer]":
    """The blank tile, those of the kinds 1 to 8, and the ghost's."""
    columns = memoryview(bytearray((TILES_2, TILES_3, TILES_4, TILES_5, TILES_6)[cell - 2][2]))
    return [FrameBuffer(columns[tile * cell :], cell, cell, MONO_VLSB) for tile in range(10)]
