"""The terminal's picture, with the board's insides below it."""

from host_sim.front_ends.terminal import TerminalPlayer
from tools.watch.figures import in_columns
from tools.watch.views import WatchedBoard

_ROWS_FOR_BLOCKS = 50  # with fewer, the small picture leaves more room
_SMALL_PICTURE_COLUMNS = 127


class WatchTerminal(TerminalPlayer):
    def __init__(self, board: WatchedBoard) -> None:
        super().__init__(board, tinted=False)
        self._board = board
        self._note_count = 0

    def _status(self) -> str:
        """A change in this has the terminal drawn anew."""
        return str(self._board.notes(self._note_count))

    def _layout(self, columns: int, rows: int, status: str) -> list[str]:
        width = columns if rows >= _ROWS_FOR_BLOCKS else min(columns, _SMALL_PICTURE_COLUMNS)
        lines = super()._layout(width, rows, "")
        self._note_count = max(rows - len(lines), 0)
        notes = in_columns(self._board.notes(self._note_count))
        return lines + [line[: columns - 1].ljust(columns - 1) for line in notes]
