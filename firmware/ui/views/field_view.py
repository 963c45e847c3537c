"""Draws the field. A press waits for this code, so it repaints only the cells that move."""

from micropython import const

from firmware.game.board import HIDDEN_ROWS, STRIDE
from firmware.game.manager import Manager
from firmware.gui.painter import Painter

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.game.pieces import Shape

    Box = tuple[int, int]  # the offsets of two corners, as in a Shape

_FIRST_VISIBLE = const(4 * 32)  # HIDDEN_ROWS * STRIDE, as a constant that costs no look-up
_GHOST_TILE = const(9)
_NO_GHOST = const(-999)  # far above the field, where nothing is drawn or sent


class FieldView:
    """The field lies at `x`, `y`, in cells of `cell` pixels, inside a frame two pixels wide."""

    def __init__(
        self, painter: Painter, manager: Manager, with_ghost: bool, plain: bool = False
    ) -> None:
        from firmware.ui.views.layout import field_place, tiles_of_size

        self._painter = painter
        self._canvas = painter.canvas
        self._panel = painter.panel
        self._board = manager.board
        self._block = manager.block
        self._with_ghost = with_ghost
        place = field_place(painter.upright, manager.width, manager.height)
        self.cell, self.x, self.y, self.width, self.height = place
        self._y_of_row_0 = self.y - HIDDEN_ROWS * self.cell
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
        origin: int = block.origin
        old_origin: int = self._origin
        if not block.kind or (origin == old_origin and shape is old_shape):
            return
        old_ghost: int = self._ghost
        ghost = _NO_GHOST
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
            y = self._y_of_row_0 + self._board.cleared_rows[index] * self.cell
            if y >= self.y:
                self._canvas.fill_rect(self.x, y, self.width, self.cell, 1)
                self._canvas.fill_rect(
                    self.x + self.width // 2 - opening, y, 2 * opening, self.cell, 0
                )
        self._panel.refresh()

    def _paint_row(self, row: int) -> None:
        y = self._y_of_row_0 + row * self.cell
        cell, x = self.cell, self.x
        tiles, canvas = self._tiles, self._canvas
        cells: bytearray = self._board.cells
        for column in range(self._board.width):
            kind = cells[row * STRIDE + column]
            if kind:
                canvas.blit(tiles[kind], x + column * cell, y)

    def _erase(self) -> None:
        if self._shape:
            self._fill(self._shape, self._origin, self._ghost, 0)
            self._shape = None

    def _stamp(self, shape: "Shape", origin: int, kind: int) -> None:
        cell, x, y = self.cell, self.x, self._y_of_row_0
        canvas, tile = self._canvas, self._tiles[kind]
        for place in shape[0]:
            place += origin
            if place >= _FIRST_VISIBLE:
                canvas.blit(tile, x + (place & 31) * cell, y + (place >> 5) * cell)

    def _fill(self, shape: "Shape", origin: int, ghost: int, ink: int) -> None:
        """Plain squares for a piece and its ghost. They take less time than tiles."""
        cell, x, y = self.cell, self.x, self._y_of_row_0
        canvas, side = self._canvas, cell - self._gap
        for offset in shape[0]:
            place = origin + offset
            if place >= _FIRST_VISIBLE:
                canvas.fill_rect(x + (place & 31) * cell, y + (place >> 5) * cell, side, side, ink)
            place = ghost + offset
            if place >= _FIRST_VISIBLE:
                canvas.fill_rect(x + (place & 31) * cell, y + (place >> 5) * cell, side, side, ink)

    def _send(
        self, old_box: "Box", old_origin: int, box: "Box", origin: int, is_ghost: int
    ) -> None:
        """Send where something was and where it is: as one box if they are close."""
        old_near, old_far = old_origin + old_box[0], old_origin + old_box[1]
        near, far = origin + box[0], origin + box[1]
        if -2 <= (near >> 5) - (old_near >> 5) <= 2:
            near = min(near & ~31, old_near & ~31) | min(near & 31, old_near & 31)
            far = max(far & ~31, old_far & ~31) | max(far & 31, old_far & 31)
        else:
            self._send_cells(old_near, old_far, is_ghost)
        self._send_cells(near, far, is_ghost)

    def _send_cells(self, near: int, far: int, is_ghost: int) -> None:
        if far >= _FIRST_VISIBLE:
            cell, x, y = self.cell, self.x, self._y_of_row_0
            gap = self._gap
            inset = gap & is_ghost  # which pixels of a cell can be lit
            reach = cell - 1 - (gap | is_ghost)
            self._panel.show_box(
                x + (near & 31) * cell + inset,
                y + (max(near, _FIRST_VISIBLE) >> 5) * cell + inset,
                x + (far & 31) * cell + reach,
                y + (far >> 5) * cell + reach,
            )
