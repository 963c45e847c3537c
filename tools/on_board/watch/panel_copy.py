"""A copy of what the panel has been sent. A slow cable skips pictures, and never spoils one."""

from io import BytesIO
from time import ticks_us

from tools.on_board.watch import log
from tools.on_board.watch.choices import PAGE_BYTES
from tools.on_board.watch.protocol import (
    COLUMN_ORDER,
    CONTRAST,
    INVERSION,
    PAYLOAD_BYTES,
    PICTURE_PARTS,
    POWER,
    RAM_BYTES,
    ROW_ORDER,
    SH1106_PUMP,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SETTINGS = {
    0xA0: COLUMN_ORDER, 0xA1: COLUMN_ORDER, 0xC0: ROW_ORDER, 0xC8: ROW_ORDER,
    0xA6: INVERSION, 0xA7: INVERSION, 0xAE: POWER, 0xAF: POWER,
}  # fmt: skip
# The commands that an argument follows. Two follow 0x21 and 0x22.
_WITH_ARGUMENT = b"\x20\x21\x22\x81\x8d\xa8\xad\xd3\xd5\xd9\xda\xdb\xdc"
_WIDTH = 128

# Its `write` and `readinto` copy at the speed of C, and need no slice.
_memory: "Any" = BytesIO(bytes(PICTURE_PARTS * PAYLOAD_BYTES))
_byte = bytearray(1)
_command = _arguments_left = 0
_part = 0
_page = _column = 0
unsent = 0  # one bit for each part
written_at: "Any" = 0
is_missing = False  # no panel answers, so the watcher does in its place


def take_data(data: "Any", start: int) -> None:
    """All of it from `start` on, at the cursor."""
    global _page, written_at
    written_at = ticks_us()
    while len(data) - start > _WIDTH:  # a whole frame, as the stock driver sends it
        store(_page * PAGE_BYTES, data, start, _WIDTH)
        _page += 1
        start += _WIDTH
    store(_page * PAGE_BYTES + _column, data, start, len(data) - start)


def take_commands(data: "Any", start: int) -> None:
    for index in range(start, len(data)):
        if _arguments_left:
            _take_argument(data[index])
        else:
            _take_command(data[index])


def next_part(payload: bytearray) -> int:
    """Fill the payload with an unsent part, each in its turn, and return its number."""
    global unsent, _part
    _part = (_part + 1) % PICTURE_PARTS
    while not unsent >> _part & 1:
        _part = (_part + 1) % PICTURE_PARTS
    unsent &= ~(1 << _part)
    _memory.seek(_part * PAYLOAD_BYTES)
    _memory.readinto(payload)
    return _part


def _take_command(command: int) -> None:
    global _page, _column, _command, _arguments_left
    _command = command
    if command in _SETTINGS:
        _set(_SETTINGS[command], command)
    elif command < 0x10:
        _column = _column & 0xF0 | command
    elif command < 0x20:
        _column = _column & 15 | (command & 15) << 4
    elif command >> 4 == 0xB:
        _page = command & 15
    elif command == 0x21 or command == 0x22:
        _arguments_left = 2
        _page = _column = 0
    elif command in _WITH_ARGUMENT and not (command == 0x20 and PAGE_BYTES < _WIDTH):
        _arguments_left = 1  # but an SH1107, with its short pages, has none for 0x20


def _take_argument(argument: int) -> None:
    global _arguments_left
    _arguments_left -= 1
    if _command == 0x81:
        _set(CONTRAST, argument)
    elif _command == 0xAD:
        _set(SH1106_PUMP, argument)


def _set(setting: int, value: int) -> None:
    _byte[0] = value
    store(RAM_BYTES + setting, _byte, 0, 1)


def store(place: int, data: "Any", start: int, count: int) -> None:
    global unsent
    if log.is_open and count and place + count <= PICTURE_PARTS * PAYLOAD_BYTES:
        # The watcher's timer strikes only at a branch, so not between these.
        _memory.seek(place)
        _memory.write(data, start, count)
        unsent |= (2 << (place + count - 1) // PAYLOAD_BYTES) - (1 << place // PAYLOAD_BYTES)
