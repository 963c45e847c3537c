"""Which pixels belong to the lines, ellipses and polygons of `framebuf`."""

from collections.abc import Iterator, Sequence

Point = tuple[int, int]


def line_points(start: Point, end: Point) -> Iterator[Point]:
    (x1, y1), (x2, y2) = start, end
    across, down = abs(x2 - x1), abs(y2 - y1)
    right, below = (1 if x2 > x1 else -1), (1 if y2 > y1 else -1)
    steps = max(across, down)
    for step in range(steps):
        yield (
            x1 + right * ((2 * step * across + steps) // (2 * steps)),
            y1 + below * ((2 * step * down + steps) // (2 * steps)),
        )
    yield end


def _steep_arc(a: int, b: int) -> Iterator[Point]:
    """From (a, 0), a row at a time, keeping to whichever of two columns is nearer the curve."""

    def miss(x: int, y: int) -> int:
        return b * b * x * x + a * a * y * y - a * a * b * b

    x, y = a, 0
    while b * b * x >= a * a * y:
        yield x, y
        y += 1
        if miss(x, y) + miss(x - 1, y) > 0:
            x -= 1
        elif not a:  # a straight line, which the other arc draws
            return


def quarter_ellipse(x_radius: int, y_radius: int) -> Iterator[Point]:
    yield from _steep_arc(x_radius, y_radius)
    yield from ((x, y) for y, x in _steep_arc(y_radius, x_radius))


def edges(corners: Sequence[Point]) -> list[tuple[Point, Point]]:
    """Backwards, as on a board: a line's pixels depend on which end it starts from."""
    return [(corners[-index], corners[-index - 1]) for index in range(len(corners))]


def _towards_zero(numerator: int, denominator: int) -> int:
    whole = abs(numerator) // abs(denominator)
    return whole if (numerator < 0) == (denominator < 0) else -whole


def polygon_spans(corners: Sequence[Point]) -> Iterator[tuple[int, int, int]]:
    """The row, and the first and last column, of each run of pixels in a filled polygon."""
    crossings: dict[int, list[int]] = {}
    for (x1, y1), (x2, y2) in edges(corners):
        for row in range(min(y1, y2), max(y1, y2)):
            in_32nds = 32 * x1 + _towards_zero(32 * (x2 - x1) * (row - y1), y2 - y1)
            crossings.setdefault(row, []).append(_towards_zero(in_32nds + 16, 32))
        ends = [x for x, y in ((x1, y1), (x2, y2)) if y == max(y1, y2)]  # it crosses no row there
        yield max(y1, y2), min(ends), max(ends)
    for row, columns in crossings.items():
        columns.sort()
        for first, last in zip(columns[::2], columns[1::2], strict=True):
            yield row, first, last
