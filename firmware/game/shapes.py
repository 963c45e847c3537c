"""The pieces' shapes."""

from micropython import const

from firmware.game.board import STRIDE
from firmware.game.pieces import KIND_I, KIND_O, KINDS, PIECES
from firmware.game.rules import TURN_BOX, TURN_PIVOT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.game.pieces import Shape


def _centre(kind: int, turning: int) -> "tuple[int, int]":
    """The point that a piece turns about, in half cells from its origin."""
    if kind == KIND_I:
        return (4, 4) if turning == TURN_PIVOT else (5, 5)
    return (5, 3) if kind == KIND_O or turning == TURN_BOX else (4, 4)


def all_shapes(turning: int) -> "list[list[Shape]]":
    boxes: dict[object, tuple[int, int]] = {}  # most pieces have the same ones, kept once
    return [_shapes_of(kind, turning, boxes) for kind in range(1, KINDS + 1)]


def _shapes_of(kind: int, turning: int, boxes: "dict[object, tuple[int, int]]") -> "list[Shape]":
    """A piece in its four positions, clockwise from the one it appears in."""
    # The picture sits one cell in from the origin, so that no turn gives a negative offset.
    cells = [
        (column + 1, row + 1)
        for row in range(2)
        for column in range(4)
        if PIECES[kind - 1][1 + row][column] == "#"
    ]
    across, down = _centre(kind, turning)
    shapes = []
    for _ in range(4):
        columns = [column for column, _ in cells]
        rows = [row for _, row in cells]
        offsets = tuple([row * STRIDE + column for column, row in cells])
        box = (min(rows) * STRIDE + min(columns), max(rows) * STRIDE + max(columns))
        shapes.append((offsets, boxes.setdefault(box, box)))
        cells = [((across + down) // 2 - row, (down - across) // 2 + col) for col, row in cells]
    return shapes[:1] * 4 if kind == KIND_O else shapes  # one copy of the O is enough
