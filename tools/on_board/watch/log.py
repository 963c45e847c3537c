"""What has happened and is not yet sent. When it is full, records are dropped and counted."""

from collections import deque

from tools.on_board.watch.choices import LOG_WORDS, TEXT_BYTES
from tools.on_board.watch.protocol import DROPPED, DROPPED_VITAL, NUMBER_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_RECORD = 31

# Words, a str for what was printed, and bytes for news.
items: "deque[Any]" = deque((), LOG_WORDS + _LONGEST_RECORD)
is_open = True
text_bytes = 0
drop_count = 0
_gap = 0  # the sort of word that is owed for what was dropped, if any


def admits(is_vital: int) -> bool:
    """Ask before each record. Half of the room is kept for the vital ones."""
    if len(items) >= (LOG_WORDS if is_vital else LOG_WORDS // 2):
        drop(is_vital)
        return False
    if _gap:
        note_gap()
    return is_open


def note(sort: int, number: "Any") -> None:
    if is_open:
        items.append((number & NUMBER_MASK) << 4 | sort << 1 | 1)


def write(text: "str | bytes", is_vital: bool) -> None:
    global text_bytes, drop_count
    if not is_vital and (text_bytes > TEXT_BYTES or len(items) >= LOG_WORDS // 2):
        drop_count += 1  # and no gap, since the signals around it still belong together
    elif text_bytes > 2 * TEXT_BYTES:
        drop(True)
    elif admits(is_vital):
        text_bytes += len(text)
        items.append(text)


def drop(is_vital: int) -> None:
    global drop_count, _gap
    drop_count += is_open
    _gap = DROPPED_VITAL if is_vital else _gap or DROPPED


def note_gap() -> None:
    global _gap
    if _gap:
        note(_gap, 0)
        _gap = 0
