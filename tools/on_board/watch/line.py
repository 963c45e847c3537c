"""The cable to the PC. Nothing here waits for it."""

import select
import sys
from array import array
from struct import pack_into
from time import ticks_diff, ticks_ms, ticks_us

from tools.on_board.watch.protocol import (
    CHECK_BITS,
    CHECK_PRIME,
    FRAME_BYTES,
    NUMBERS,
    SYNC,
    WINDOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RESEND_MS = 150
# A write to a UART returns only when the bytes have gone, so there a frame goes in pieces.
_SMALL_PIECE = 8
_SLOW_BYTE_US = 50

_readable: "Any" = select.poll()
_readable.register(sys.stdin, select.POLLIN)
_writable: "Any" = select.poll()
_writable.register(sys.stdout, select.POLLOUT)

_frames = [array("H", bytes(FRAME_BYTES)) for _ in range(WINDOW)]
confirmed = sent = made = 0  # frames, counted from the start
_offset = 0  # in the frame that is being sent
_piece = _SMALL_PIECE
_waiting_since = ticks_ms()
unanswered = -25  # how often the frames have been sent again. At first, the PC opens its window

_byte = bytearray(1)
_heard = _heard_bytes = 0
noise_count = 0


def put(kind: int, payload: "Any") -> None:
    """Call it only while fewer than WINDOW frames are unconfirmed."""
    global made, _waiting_since
    if made == confirmed:
        _waiting_since = ticks_ms()
    frame = _frames[made % WINDOW]
    frame[0] = SYNC
    frame[1] = made % NUMBERS
    frame[2] = kind
    pack_into("56sH", frame, 6, payload, 0)
    frame[-1] = sum(frame) & 0xFFFF
    made += 1


def send_piece() -> bool:
    """Return whether there was one, and room for it."""
    global sent, _offset, _piece
    if not _offset:
        sent = max(sent, confirmed)
    if sent == made or not _is_ready(_writable):
        return False
    count = min(_piece, FRAME_BYTES - _offset)
    began = ticks_us()
    sys.stdout.buffer.write(_frames[sent % WINDOW], _offset, count)
    _piece = _SMALL_PIECE if ticks_diff(ticks_us(), began) > count * _SLOW_BYTE_US else FRAME_BYTES
    _offset = (_offset + count) % FRAME_BYTES
    sent += not _offset
    return True


def resend_if_overdue() -> None:
    global sent, unanswered, _waiting_since
    if made > confirmed and ticks_diff(ticks_ms(), _waiting_since) > _RESEND_MS:
        _waiting_since = ticks_ms()
        unanswered += 1
        if not _offset:
            sent = confirmed


def next_command() -> int:
    """Or -1, if no whole one has come."""
    global confirmed, unanswered, _waiting_since
    while _is_ready(_readable) and sys.stdin.buffer.readinto(_byte):
        if _completes_command(_byte[0]):
            unanswered = 0
            count = ((_heard >> 8) - confirmed) % NUMBERS
            if 0 < count <= made - confirmed:
                confirmed += count
                _waiting_since = ticks_ms()
            return _heard >> 8
    return -1


def _completes_command(byte: int) -> bool:
    global noise_count, _heard, _heard_bytes
    noise_count += 1  # until it proves to be part of one
    if byte >> 6 == 3:
        _heard = byte & 63
        _heard_bytes = 1
    elif byte >> 6 == 2 and 0 < _heard_bytes < 4:
        _heard = _heard << 6 | byte & 63
        _heard_bytes += 1
        if _heard_bytes == 4 and _heard & 255 == (_heard >> 8) % CHECK_PRIME ^ CHECK_BITS:
            noise_count -= 4
            return True
    return False


def _is_ready(poller: "Any") -> bool:
    for _ in poller.ipoll(0):
        return True
    return False
