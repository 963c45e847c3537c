"""Draws the field. A press waits for this code, so it repaints only the cells that move."""

from micropython import const

from firmware.game.board import HIDDEN_ROWS, STRIDE
from firmware.game.manager import Manager
from firmware.gui.painter import Painter

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from firmware.game.pieces import Shape

_FIRST_VISIBLE = const(4 * 32)  # HIDDEN_ROWS * STRIDE, as a constant that costs no look-up
_BLANK_TILE = const(0)
_GHOST_TILE = const(9)
_PIECE_TILE = const(10)
_NO_GHOST = const(-999)


class FieldView:
    """The field lies at `x`, `y`, in cells of `cell` pixels, inside a frame two pixels wide."""

    def __init__(
        self, painter: Painter, manager: Manager, with_ghost: bool, plain: bool = False
    ) -> None:
        from firmware.ui.views.layout import field_place, tiles_of_size

        self._painter = painter
        self._blit = painter.canvas.blit
        self._show_box = painter.panel.show_box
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
        self._painter.canvas.rect(
            self.x - 2, self.y - 2, self.width + border, self.height + border, 1
        )

    def paint_stack(self) -> None:
        self._painter.canvas.fill_rect(self.x, self.y, self.width, self.height, 0)
        self._shape = None
        for row in range(max(self._board.top_row(), HIDDEN_ROWS), self._board.floor):
            self._paint_row(row)
        self._painter.panel.refresh()

    def paint_sign(self, text: "bytes | bytearray") -> None:
        """A word across the middle of the field."""
        font = self._painter.font_for(text, self.width - 8)
        width = min(font.width(text) + 6, self.width - 2)
        if width < font.width(text) + 2:  # the narrowest fields have room for one letter
            self.paint_sign(b"!")
            return
        x = self.x + (self.width - width) // 2
        y = self.y + (self.height - font.height) // 2 - 3
        self._painter.canvas.fill_rect(x - 1, y - 1, width + 2, font.height + 8, 0)
        self._painter.slab(x, y, width, font.height + 6)
        self._painter.text(font, text, x + (width - font.width(text)) // 2, y + 3, 0)

    def draw_piece(self) -> None:
        """Move the piece and its ghost to where the block is, and send just that."""
        block = self._block
        if block.kind and (block.origin != self._origin or block.shape is not self._shape):
            old_shape, old_origin, old_ghost = self._shape, self._origin, self._ghost
            self._erase()
            self._place()
            self._send(
                old_shape or block.shape, old_origin if old_shape else block.origin, old_ghost
            )

    def lock_piece(self) -> None:
        self._erase()
        block = self._block
        self._stamp(block.locked_shape, block.locked_origin, self._tiles[block.locked_kind])
        self._painter.panel.refresh()

    def forget_piece(self) -> None:
        """The piece has left the field without locking."""
        self._erase()
        self._painter.panel.refresh()

    def wipe_cleared_rows(self, step: int, steps: int) -> None:
        """Light up the cleared rows, then open them from the middle."""
        opening = self.width // 2 * step // steps
        for index in range(self._board.cleared_count):
            y = self._y_of_row_0 + self._board.cleared_rows[index] * self.cell
            if y >= self.y:
                self._painter.canvas.fill_rect(self.x, y, self.width, self.cell, 1)
                self._painter.canvas.fill_rect(
                    self.x + self.width // 2 - opening, y, 2 * opening, self.cell, 0
                )
        self._painter.panel.refresh()

    def _paint_row(self, row: int) -> None:
        y = self._y_of_row_0 + row * self.cell
        cell, x = self.cell, self.x
        tiles, blit, cells = self._tiles, self._blit, self._board.cells
        for column in range(self._board.width):
            kind = cells[row * STRIDE + column]
            if kind:
                blit(tiles[kind], x + column * cell, y)

    def _erase(self) -> None:
        if self._shape:
            self._stamp(self._shape, self._origin, self._tiles[_BLANK_TILE])
            if self._ghost != _NO_GHOST:
                self._stamp(self._shape, self._ghost, self._tiles[_BLANK_TILE])
            self._shape = None
        self._ghost = _NO_GHOST

    def _place(self) -> None:
        shape = self._shape = self._block.shape
        origin = self._origin = self._block.origin
        if self._with_ghost and self._board.fits(shape, origin):
            self._ghost = self._board.landing(shape, origin)
            self._stamp(shape, self._ghost, self._tiles[_GHOST_TILE])
        self._stamp(shape, origin, self._tiles[_PIECE_TILE])

    def _stamp(self, shape: "Shape", origin: int, tile: "FrameBuffer") -> None:
        cell, x, y = self.cell, self.x, self._y_of_row_0
        blit = self._blit
        for place in shape[0]:
            place += origin
            if place >= _FIRST_VISIBLE:
                blit(tile, x + (place & 31) * cell, y + (place >> 5) * cell)

    def _send(self, old_shape: "Shape", old_origin: int, old_ghost: int) -> None:
        shape = self._block.shape
        self._send_pair(old_shape, old_origin, self._origin, 0)
        if self._ghost == _NO_GHOST:
            return
        if old_ghost == _NO_GHOST:
            near, far = shape[1]
            self._send_cells(self._ghost + near, self._ghost + far, 1)
        elif old_ghost != self._ghost or old_shape is not shape:
            self._send_pair(old_shape, old_ghost, self._ghost, 1)

    def _send_pair(self, old_shape: "Shape", old_origin: int, origin: int, is_ghost: int) -> None:
        """Send where something was and where it is: as one box if they are close."""
        old_near, old_far = old_shape[1]
        old_near, old_far = old_origin + old_near, old_origin + old_far
        near, far = self._block.shape[1]
        near, far = origin + near, origin + far
        if -2 <= (near >> 5) - (old_near >> 5) <= 2:
            near = min(near & ~31, old_near & ~31) | min(near & 31, old_near & 31)
            far = max(far & ~31, old_far & ~31) | max(far & 31, old_far & 31)
        else:
            self._send_cells(old_near, old_far, is_ghost)
        self._send_cells(near, far, is_ghost)

    def _send_cells(self, near: int, far: int, is_ghost: int) -> None:
        if far >= _FIRST_VISIBLE:
            cell = self.cell
            inset = self._gap & is_ghost  # which pixels of a cell can be lit
            reach = cell - 1 - (self._gap | is_ghost)
            self._show_box(
                self.x + (near & 31) * cell + inset,
                self._y_of_row_0 + (max(near, _FIRST_VISIBLE) >> 5) * cell + inset,
                self.x + (far & 31) * cell + reach,
                self._y_of_row_0 + (far >> 5) * cell + reach,
            )
