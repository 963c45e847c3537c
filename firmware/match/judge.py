"""Weighs the places where a piece could go. It looks only at the surface, so each takes little."""

from micropython import const

from firmware.game.board import Board, column_of, row_of

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.game.pieces import Shape

    # A position of a piece, its first column, and from the left and from the top: the
    # lowest and the highest cell of each column, and how many cells each row has.
    Profile = tuple[int, int, bytes, bytes, bytes]

_WIDTH = const(10)
_WELL = const(9)  # the column that is kept open for four lines
_CALM_HEIGHT = const(9)

# What things cost. A step is the difference in height between two neighbouring columns:
# up to 24 rows of the board, and 4 more for a piece that would stick out above it.
_STEP_COSTS = bytes([0, 2, 9, 24] + [29 + 5 * extra for extra in range(25)])
_HOLE = const(70)
_DEEPER_HOLE = const(8)
_HEIGHT = const(9)
_LINE = const(-16)
_FOUR_LINES = const(-200)
_BLOCKED_WELL = const(70)
_BURIED_HOLE = const(25)
_AT_THE_WALL = const(-9)


def profiles_of(shapes: "list[Shape]") -> "list[Profile]":
    """One for each position of a piece that looks different."""
    profiles: list[Profile] = []
    for position, (offsets, (near, far)) in enumerate(shapes):
        cells = [(column_of(offset - near), row_of(offset - near)) for offset in offsets]
        columns = [[y for x, y in cells if x == at] for at in range(column_of(far - near) + 1)]
        rows = [len([y for _, y in cells if y == at]) for at in range(row_of(far - near) + 1)]
        looks = bytes(map(max, columns)), bytes(map(min, columns)), bytes(rows)
        if looks not in [profile[2:] for profile in profiles]:
            profiles.append((position, column_of(near), looks[0], looks[1], looks[2]))
    return profiles


class Judge:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._surface = board.surface
        self._keeps_well = False
        self._highest_holes = 0  # one bit for each column

    def survey(self, wants_fours: bool) -> None:
        """Call it once for each piece."""
        board = self._board
        top = row = board.top_row()
        covered = 0
        while row < board.floor and not covered & ~board.bits[row]:
            covered |= board.bits[row]
            row += 1
        self._highest_holes = covered & ~board.bits[row] if row < board.floor else 0
        is_calm = board.floor - top <= _CALM_HEIGHT
        self._keeps_well = wants_fours and is_calm and row >= self._surface[_WELL]

    def cost(self, profile: "Profile", left: int) -> int:
        """Of dropping the piece with its first column on column `left`."""
        bottoms = profile[2]
        row = 99  # at which its highest cell comes to rest
        for index in range(len(bottoms)):
            row = min(row, self._surface[left + index] - 1 - bottoms[index])
        cost = self._holes(bottoms, left, row) + self._steps(profile[3], left, row)
        cost -= _HEIGHT * (2 * row + len(profile[4])) // 2
        return cost + self._lines(profile[4], row, left + len(bottoms) > _WELL)

    def _holes(self, bottoms: bytes, left: int, row: int) -> int:
        cost = 0
        for index in range(len(bottoms)):
            gap = self._surface[left + index] - 1 - bottoms[index] - row
            if gap:
                cost += _HOLE + _DEEPER_HOLE * gap
            if not self._keeps_well and self._highest_holes >> left + index & 1:
                cost += _BURIED_HOLE
        return cost

    def _steps(self, tops: bytes, left: int, row: int) -> int:
        """How much rougher the surface gets."""
        surface = self._surface
        last = _WELL - 1 if self._keeps_well else _WIDTH - 1
        end = left + len(tops)
        cost = _AT_THE_WALL if left == 0 or end > last else 0
        before = surface[left - 1]
        for column in range(left, min(end, last) + 1):
            now = row + tops[column - left] if column < end else surface[column]
            if column:
                cost += _STEP_COSTS[abs(now - before)]
                cost -= _STEP_COSTS[abs(surface[column] - surface[column - 1])]
            before = now
        return cost

    def _lines(self, counts: bytes, row: int, is_in_well: bool) -> int:
        lines = 0
        for index in range(len(counts)):
            lines += self._board.filled[row + index] + counts[index] == _WIDTH
        if lines == 4:
            return _FOUR_LINES
        return _BLOCKED_WELL if self._keeps_well and is_in_well else _LINE * lines
