"""Where on the picture each piece is, so that a front end can colour it."""

from collections.abc import Iterator
from typing import Any

from host_sim.scripting.probe import HIDDEN_ROWS, STRIDE, Probe

Patch = tuple[int, int, int, int, int]  # x, y, width, height, and the kind of piece


def patches(probe: Probe) -> list[Patch]:
    app = probe.app()
    screen = app and app.ui.navigator.current
    if not hasattr(screen, "field") or screen.frozen:
        return []
    previews = [(x, y, 4 * cell, 2 * cell, kind) for x, y, cell, kind in screen.hud.previews()]
    return [*_field(screen.field, app.manager, screen.wiping), *previews]


def _field(field: Any, manager: Any, wiping: bool) -> Iterator[Patch]:
    board, block = manager.board, manager.block
    # While rows are wiped away, the board has dropped what the picture still shows above them.
    cleared = board.cleared_rows[: board.cleared_count] if wiping else b""
    shown_rows = [row for row in range(board.floor) if row not in cleared]
    kinds = {
        shown * STRIDE + column: board.cells[row * STRIDE + column]
        for row, shown in enumerate(shown_rows, len(cleared))
        for column in range(board.width)
    }
    if block.kind and block.fits():
        for origin in (board.landing(block.shape, block.origin), block.origin):
            kinds.update({origin + offset: block.kind for offset in block.shape[0]})
    size = field.cell
    for place, kind in kinds.items():
        row, column = divmod(place, STRIDE)
        if kind and row >= HIDDEN_ROWS:
            yield field.x + column * size, field.y + (row - HIDDEN_ROWS) * size, size, size, kind
