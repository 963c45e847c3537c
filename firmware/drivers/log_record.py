"""Makes a record of the log: a payload, told by how it differs from the one before.

docs/saves.md has the format, and log_reader.py reads it.
"""

import struct
from binascii import crc32, unhexlify

from micropython import const

RECORD_OVERHEAD = const(10)  # at most: the length, the mark of a whole payload, the CRC, padding
_RECENT_DIGITS = b"0123456789abcd"  # each stands for a byte that was spelled out lately
_SHORTEST_COPY = const(8)
_LEAP = const(48)  # bytes compared at once
_LONGEST_STRIDE = const(12)


def make_record(old: bytes, new: bytes) -> bytes:
    # From nothing, the steps would save few bytes, and take twice the payload's heap in one piece.
    body = _changes(old, new) if old else b""
    if not 0 < len(body) <= len(new):
        body = b"\0" + new
    record = struct.pack("<H", len(body)) + body
    # The checksum covers `old` too, so the record is never applied to anything else.
    record += struct.pack("<I", crc32(record, crc32(old)))
    return record + bytes(-len(record) % 4)


def _changes(old: bytes, new: bytes) -> bytes:
    digits = bytearray()
    recent: dict[int, int] = {}
    done = copied_to = stride = 0
    while done < len(new):
        start = new[done : done + _SHORTEST_COPY]
        source = old.find(start, copied_to)  # what is kept mostly keeps its order
        if source < 0:
            source = old.find(start, 0, copied_to)
        if source < 0:
            stride = min(stride + 1, _LONGEST_STRIDE)  # searching in vain takes most of the time
            for byte in new[done : done + stride]:
                if byte in recent:
                    digits.append(recent[byte])
                else:
                    if len(recent) == len(_RECENT_DIGITS):
                        recent.clear()
                    recent[byte] = _RECENT_DIGITS[len(recent)]
                    digits.extend(b"e%02x" % byte)
            done += stride
            continue
        shift, stride = source - done, 0
        end = min(len(new), len(old) - shift)
        while done + _LEAP < end and old.startswith(new[done : done + _LEAP], done + shift):
            done += _LEAP
        while done < end and new[done] == old[done + shift]:
            done += 1
        copied_to = done + shift
        digits.extend(b"f%03x%03x" % (source, copied_to - source))
    digits.extend(b"e" * (len(digits) % 2))
    return unhexlify(digits)  # type: ignore[arg-type]
