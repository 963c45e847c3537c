"""Lays the game screen out. That is done before a game, so this is loaded only then."""

from framebuf import MONO_VLSB, FrameBuffer
from micropython import const

from firmware.game.board import HIDDEN_ROWS, STRIDE
from firmware.game.pieces import KINDS
from firmware.ui.art.tile_bitmaps import TILES_2, TILES_3, TILES_4, TILES_5, TILES_6

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    Places = tuple[tuple[int, int, int], ...]

_WIDEST = const(50)
_LARGEST_CELL = const(6)


def field_place(upright: bool, columns: int, rows: int) -> "tuple[int, int, int, int, int]":
    """The size of a cell, and the field's x, y, width and height."""
    cell = min(_WIDEST // columns, (100 if upright else 60) // rows, _LARGEST_CELL)
    width, height = cell * columns, cell * rows
    if upright:
        return cell, 2 + (_WIDEST - width) // 2, 77 - height // 2, width, height
    return cell, 64 - width // 2, 32 - height // 2, width, height


def cell_corners(x: int, y: int, cell: int, rows: int) -> "tuple[bytes, bytes]":
    """The x and the y of the top left pixel of each place on the board, for a field at `x`, `y`.

    The hidden rows get the y of the first visible one.
    """
    xs = bytes([x + column * cell for column in range(STRIDE)]) * (HIDDEN_ROWS + rows)
    ys = [bytes([y + max(row, 0) * cell]) * STRIDE for row in range(-HIDDEN_ROWS, rows)]
    return xs, b"".join(ys)


def hud_places(upright: bool, field_x: int) -> "tuple[Places, tuple[int, int, int, int]]":
    """Each gauge's x, y and width, in the order of hud.py, and the box that a banner may cover."""
    if upright:
        places = ((48, 0, 16), (55, 117, 9), (0, 0, 43), (18, 10, 25), (22, 17, 21), (44, 17, 20))
        return places, (0, 0, 43, 24)
    room = field_x - 5
    right = 128 - room
    corners = ((right, 9), (0, 53), (0, 9), (0, 31), (right, 31), (right, 53))
    return tuple([(x, y, room) for x, y in corners]), (0, 19, room + 1, 24)


def preview_places(upright: bool, gauges: "Places") -> "Places":
    """The x, y and cell size of the next three pieces, and of the one on hold."""
    (x, y, _), (hold_x, hold_y, _) = gauges[:2]
    if upright:
        return (x, y, 4), (56, 28, 2), (56, 37, 2), (hold_x, hold_y, 2)
    return (x, y, 4), (x + 18, y + 1, 3), (x + 32, y + 1, 3), (hold_x, hold_y, 4)


def tiles_of_size(cell: int, plain: bool = False) -> "list[FrameBuffer]":
    """The blank tile, one for each kind of piece, that of garbage, and the ghost's."""
    columns = memoryview(bytearray((TILES_2, TILES_3, TILES_4, TILES_5, TILES_6)[cell - 2][2]))
    tiles = [FrameBuffer(columns[tile * cell :], cell, cell, MONO_VLSB) for tile in range(10)]
    if plain:
        for tile in tiles[1:9]:
            tile.fill(1)
    tiles[8:8] = tiles[1 : KINDS - 6]  # any further pieces look like the first ones
    return tiles
