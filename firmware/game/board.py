"""The field and the cells locked in it."""

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.game.pieces import Shape

# A cell's place is row * STRIDE + column. The unused columns and the rows below the floor
# hold WALL: one look-up then finds walls, floor and stack alike.
STRIDE = const(32)
HIDDEN_ROWS = const(4)  # above the visible field
_WALL = const(255)
_ROWS = const(HIDDEN_ROWS + 30 + 5)


def row_of(place: int) -> int:
    return place // STRIDE


def column_of(place: int) -> int:
    return place % STRIDE


class Board:
    def __init__(self) -> None:
        self.cells = bytearray(_ROWS * STRIDE)
        self.filled = bytearray(_ROWS)  # how many cells each row holds
        self.bits = [0] * _ROWS  # each row again, with one bit for each cell
        self.surface = bytearray(16)  # for each column, the row of its highest cell
        self.cleared_rows = bytearray(4)
        self.cleared_count = 0
        self.setup(10, 20)

    def setup(self, width: int, height: int) -> None:
        """Make an empty field, at most 16 by 30."""
        self.width = width
        self.height = height
        self.floor = HIDDEN_ROWS + height
        open_row = bytes(width) + bytes([_WALL]) * (STRIDE - width)
        wall_row = bytes([_WALL]) * STRIDE
        for row in range(_ROWS):
            self.cells[row * STRIDE : (row + 1) * STRIDE] = (
                open_row if row < self.floor else wall_row
            )
            self.filled[row] = self.bits[row] = 0
        for column in range(width):
            self.surface[column] = self.floor

    def fits(self, shape: "Shape", origin: int) -> bool:
        cells = self.cells
        for offset in shape[0]:  # noqa: SIM110 (a generator allocates)
            if cells[origin + offset]:
                return False
        return True

    def landing(self, shape: "Shape", origin: int) -> int:
        """The origin at which a piece would come to rest."""
        # The ghost needs this on every move, so ask the surface before walking down.
        gap = _ROWS
        surface = self.surface
        for offset in shape[0]:
            place = origin + offset
            room = surface[place % STRIDE] - place // STRIDE
            if room < gap:
                gap = room
        if gap > 0:
            return origin + (gap - 1) * STRIDE
        while self.fits(shape, origin + STRIDE):  # under an overhang
            origin += STRIDE
        return origin

    def put(self, place: int, kind: int) -> None:
        """Fill one empty cell."""
        self.cells[place] = kind
        row, column = row_of(place), column_of(place)
        self.filled[row] += 1
        self.bits[row] |= 1 << column
        if row < self.surface[column]:
            self.surface[column] = row

    def fill_row(self, row: int, kind: int, hole: int) -> None:
        """Fill an empty row, but for the column `hole`."""
        for column in range(self.width):
            if column != hole:
                self.put(row * STRIDE + column, kind)

    def top_row(self) -> int:
        """The highest row that holds a cell; the floor if there is none."""
        filled = self.filled
        row, floor = 0, self.floor
        while row < floor and not filled[row]:
            row += 1
        return row

    def clear_lines(self) -> int:
        """Remove the full rows, note them in `cleared_rows`, and return how many."""
        self.cleared_count = 0
        filled = self.filled
        top, width = self.top_row(), self.width
        for row in range(self.floor - 1, top - 1, -1):
            if filled[row] == width:
                self.cleared_rows[self.cleared_count] = row
                self.cleared_count += 1
            elif self.cleared_count:
                self._move_row(row, row + self.cleared_count)
        if self.cleared_count:
            for row in range(top, top + self.cleared_count):
                self._empty_row(row)
            self._find_surface()
        return self.cleared_count

    def raise_stack(self, count: int) -> bool:
        """Make room for rows on the floor. Return False if cells were pushed off the top."""
        top = self.top_row()
        for row in range(max(top, count), self.floor):
            self._move_row(row, row - count)
        for row in range(self.floor - count, self.floor):
            self._empty_row(row)
        surface = self.surface
        for column in range(self.width):
            surface[column] = max(top - count, 0)
        self._find_surface()
        return top >= count

    def _move_row(self, source: int, target: int) -> None:
        cells = self.cells
        for column in range(self.width):
            cells[target * STRIDE + column] = cells[source * STRIDE + column]
        self.filled[target] = self.filled[source]
        self.bits[target] = self.bits[source]

    def _empty_row(self, row: int) -> None:
        cells = self.cells
        for column in range(self.width):
            cells[row * STRIDE + column] = 0
        self.filled[row] = self.bits[row] = 0

    def _find_surface(self) -> None:
        cells = self.cells
        surface = self.surface
        for column in range(self.width):
            row = surface[column]
            while not cells[row * STRIDE + column]:
                row += 1
            surface[column] = row
