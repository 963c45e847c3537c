"""Where on the picture each piece is, so that a front end can colour it."""

from collections.abc import Iterator
from typing import Any

from host_sim.probe import HIDDEN_ROWS, STRIDE, Probe

Patch = tuple[int, int, int, int, int]  # x, y, width, height, and the kind of piece


def patches(probe: Probe) -> list[Patch]:
    app = probe.app()
    if not (app and hasattr(app.ui.current, "field")) or app.ui.current.frozen:
        return []
    wiping = app.timers.is_running(probe.find("TASK_SCREEN"), probe.find("SCREEN_FRAME"))
    return [*_field(app.ui.current.field, app.manager, wiping), *_previews(app.ui, app.manager)]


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


def _previews(ui: Any, manager: Any) -> Iterator[Patch]:
    hud, upcoming = ui.current.hud, manager.block.dealer.upcoming
    (x, y, _), (hold_x, hold_y, _), *_ = hud._places
    yield x, y, 16, 8, upcoming[0]
    if manager.rules.guideline:
        for later in (1, 2):
            if ui.painter.upright:
                yield 56, 19 + 9 * later, 8, 4, upcoming[later]
            else:
                yield x + 5 + 14 * later, y, 12, 8, upcoming[later]
        if ui.painter.upright or not hud._covered:
            yield hold_x, hold_y, 16, 8, manager.block.held
