"""Draws the field. A press waits for this code, so it repaints only the cells that move."""

from micropython import const

from firmware.game.board import HIDDEN_ROWS, STRIDE
from firmware.game.manager import Manager
from firmware.gui.painter import Painter

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.game.pieces import Shape

    Box = tuple[int, int]  # the offsets of two corners, as in a Shape

_FIRST_VISIBLE = HIDDEN_ROWS * STRIDE
_CLOSE = 2 * STRIDE + STRIDE // 2  # places that differ by less are at most two rows apart
_GHOST_TILE = const(-1)
_NO_GHOST = const(-999)  # far above the field, where nothing is drawn or sent


class FieldView:
    """The field lies at `x`, `y`, in cells of `cell` pixels, inside a frame two pixels wide."""

    def __init__(
        self, painter: Painter, manager: Manager, with_ghost: bool, plain: bool = False
    ) -> None:
        from firmware.ui.views.layout import cell_corners, field_place, tiles_of_size

        self._painter = painter
        self._canvas = painter.canvas
        self._panel = painter.panel
        self._board = manager.board
        self._block = manager.block
        self._with_ghost = with_ghost
        place = field_place(painter.upright, manager.width, manager.height)
        self.cell, self.x, self.y, self.width, self.height = place
        self._xs, self._ys = cell_corners(self.x, self.y, self.cell, manager.height)
        self._tiles = tiles_of_size(self.cell, plain)
        self._gap = int(self.cell > 3)  # larger tiles leave their last row and column dark
        # What is on the canvas. Its shape is None while no piece is.
        self._shape: Shape | None = None
        self._origin = 0
        self._ghost = _NO_GHOST

    def paint_frame(self) -> None:
        border = 4 - self._gap
        self._canvas.rect(self.x - 2, self.y - 2, self.width + border, self.height + border, 1)

    def paint_stack(self) -> None:
        self._canvas.fill_rect(self.x, self.y, self.width, self.height, 0)
        self._shape = None
        for row in range(max(self._board.top_row(), HIDDEN_ROWS), self._board.floor):
            self._paint_row(row)
        self._panel.refresh()

    def paint_sign(self, text: "bytes | bytearray") -> None:
        """A word across the middle of the field."""
        font = self._painter.font_for(text, self.width - 8)
        width = min(font.width(text) + 6, self.width - 2)
        if width < font.width(text) + 2:  # the narrowest fields have room for one letter
            self.paint_sign(b"!")
            return
        x = self.x + (self.width - width) // 2
        y = self.y + (self.height - font.height) // 2 - 3
        self._canvas.fill_rect(x - 1, y - 1, width + 2, font.height + 8, 0)
        self._painter.slab(x, y, width, font.height + 6)
        self._painter.text(font, text, x + (width - font.width(text)) // 2, y + 3, 0)

    def draw_piece(self) -> None:
        """Move the piece and its ghost to where the block is, and send just that."""
        block, board = self._block, self._board
        shape, old_shape = block.shape, self._shape
        origin, old_origin = block.origin, self._origin
        if not block.kind or (origin == old_origin and shape is old_shape):
            return
        ghost, old_ghost = _NO_GHOST, self._ghost
        if old_shape:
            self._fill(old_shape, old_origin, old_ghost, 0)
        if self._with_ghost and (old_shape or board.fits(shape, origin)):  # a new one may not
            ghost = board.landing(shape, origin)
            self._stamp(shape, ghost, _GHOST_TILE)
        if not old_shape:
            old_shape, old_origin, old_ghost = shape, origin, _NO_GHOST
        self._fill(shape, origin, _NO_GHOST, 1)
        self._send(old_shape[1], old_origin, shape[1], origin, 0)
        if ghost != _NO_GHOST and (ghost != old_ghost or shape is not old_shape):
            self._send(old_shape[1], old_ghost, shape[1], ghost, 1)
        self._shape, self._origin, self._ghost = shape, origin, ghost

    def lock_piece(self) -> None:
        self._erase()
        block = self._block
        self._stamp(block.locked_shape, block.locked_origin, block.locked_kind)
        self._panel.refresh()

    def forget_piece(self) -> None:
        """The piece has left the field without locking."""
        self._erase()
        self._panel.refresh()

    def wipe_cleared_rows(self, step: int, steps: int) -> None:
        """Light up the cleared rows, then open them from the middle."""
        opening = self.width // 2 * step // steps
        for index in range(self._board.cleared_count):
            row = self._board.cleared_rows[index]
            if row >= HIDDEN_ROWS:
                y = self._ys[row * STRIDE]
                self._canvas.fill_rect(self.x, y, self.width, self.cell, 1)
                self._canvas.fill_rect(
                    self.x + self.width // 2 - opening, y, 2 * opening, self.cell, 0
                )
        self._panel.refresh()

    def _paint_row(self, row: int) -> None:
        cells = self._board.cells
        for place in range(row * STRIDE, row * STRIDE + self._board.width):
            if cells[place]:
                self._canvas.blit(self._tiles[cells[place]], self._xs[place], self._ys[place])

    def _erase(self) -> None:
        if self._shape:
            self._fill(self._shape, self._origin, self._ghost, 0)
            self._shape = None

    def _stamp(self, shape: "Shape", origin: int, kind: int) -> None:
        xs, ys = self._xs, self._ys
        canvas, tile = self._canvas, self._tiles[kind]
        for offset in shape[0]:
            place = origin + offset
            if place >= _FIRST_VISIBLE:
                canvas.blit(tile, xs[place], ys[place])

    def _fill(self, shape: "Shape", origin: int, ghost: int, ink: int) -> None:
        """Plain squares for a piece and its ghost. They take less time than tiles."""
        xs, ys = self._xs, self._ys
        canvas, side = self._canvas, self.cell - self._gap
        for offset in shape[0]:
            place = origin + offset
            if place >= _FIRST_VISIBLE:
                canvas.fill_rect(xs[place], ys[place], side, side, ink)
            place = ghost + offset
            if place >= _FIRST_VISIBLE:
                canvas.fill_rect(xs[place], ys[place], side, side, ink)

    def _send(
        self, old_box: "Box", old_origin: int, box: "Box", origin: int, is_ghost: int
    ) -> None:
        """Send where something was and where it is: as one box if they are close."""
        old_near, old_far = old_origin + old_box[0], old_origin + old_box[1]
        near, far = origin + box[0], origin + box[1]
        if -_CLOSE < near - old_near < _CLOSE:
            self._send_both(old_near, old_far, near, far, is_ghost)
        else:
            self._send_both(old_near, old_far, old_near, old_far, is_ghost)
            self._send_both(near, far, near, far, is_ghost)

    def _send_both(self, near: int, far: int, near_2: int, far_2: int, is_ghost: int) -> None:
        """The box around two others, each given by the places of two corners."""
        if far >= _FIRST_VISIBLE or far_2 >= _FIRST_VISIBLE:
            xs, ys = self._xs, self._ys
            inset = self._gap & is_ghost  # which pixels of a cell can be lit
            reach = self.cell - 1 - (self._gap | is_ghost)
            self._panel.show_box(
                min(xs[near], xs[near_2]) + inset,
                min(ys[near], ys[near_2]) + inset,
                max(xs[far], xs[far_2]) + reach,
                max(ys[far], ys[far_2]) + reach,
            )
