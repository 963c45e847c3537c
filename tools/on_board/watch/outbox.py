"""Makes frames of what there is to send. The log and the picture take turns."""

from array import array
from io import BytesIO

from tools.on_board.watch import line, log, panel_copy
from tools.on_board.watch.choices import HAS_PANEL
from tools.on_board.watch.protocol import NEWS, PAYLOAD_BYTES, PRINTED, WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_bytes = bytearray(PAYLOAD_BYTES)
_words = array("i", _bytes)
_text: "Any" = None  # the rest of one that was taken from the log
_text_kind = PRINTED


def make_frame() -> bool:
    """Return whether there was anything to send."""
    if HAS_PANEL:
        if panel_copy.unsent and (line.made & 1 or not (log.items or _text)):
            line.put(panel_copy.next_part(_bytes), _bytes)
            return True
    return _make_text() if _text else _make_words() or _make_text()


def _make_words() -> bool:
    """As far as the next text."""
    global _text, _text_kind
    count = 0
    while count < PAYLOAD_BYTES // 4 and log.items and not _text:
        item = log.items.popleft()
        if type(item) is int:
            _words[count] = item
            count += 1
        else:
            log.text_bytes -= len(item)
            _text_kind = PRINTED if type(item) is str else NEWS
            _text = BytesIO(item)
    if count:
        if count < PAYLOAD_BYTES // 4:
            _words[count] = 0  # no word is 0, so this ends them
        line.put(WORDS, _words)
    return count > 0


def _make_text() -> bool:
    global _text
    if not _text:
        return False
    count = _text.readinto(_bytes)
    if count < PAYLOAD_BYTES:
        _bytes[count] = 0
        _text = None
    line.put(_text_kind, _bytes)
    return True
