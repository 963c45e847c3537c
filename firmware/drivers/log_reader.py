"""Reads the log of an STM32's saves, on any board. docs/saves.md has the format."""

import struct
from binascii import crc32, hexlify, unhexlify

from micropython import const

from firmware.drivers.save_files import LARGEST_PAYLOAD, LOG_BYTES, LOG_FILE, read_part, size_of

_RECENT_DIGITS = b"0123456789abcd"
_NEW_BYTE = const(0x65)  # the digit e


def read_log() -> "tuple[bytes, int]":
    """The last payload, and where the next record can go, or 0. A torn record is stepped over."""
    written = 0
    for start in range(0, LOG_BYTES, 512):  # in parts, since the heap may have no room for all
        if used := len(read_part(LOG_FILE, start, 512).rstrip(b"\xff")):
            written = start + used
    payload, start = b"", 0
    while start < written:
        size = int.from_bytes(read_part(LOG_FILE, start, 2), "little")
        record = read_part(LOG_FILE, start, size + 6) if size <= LARGEST_PAYLOAD + 1 else b""
        if record[-4:] == struct.pack("<I", crc32(record[:-4], crc32(payload))):
            payload = _apply(record[2:-4], payload)
            start += len(record) + 3 & ~3
        else:
            start += 4
    return payload, start if payload and size_of(LOG_FILE) == LOG_BYTES else 0


def _apply(body: bytes, old: bytes) -> bytes:
    if body[:1] == b"\0":
        return body[1:]
    digits = hexlify(body)
    new = bytearray()
    recent: dict[int, bytes] = {}
    at = 0
    while at < len(digits):
        digit = digits[at]
        at += 1
        if digit in recent:
            new += recent[digit]
        elif digit == _NEW_BYTE:
            if len(recent) == len(_RECENT_DIGITS):
                recent.clear()
            recent[_RECENT_DIGITS[len(recent)]] = byte = unhexlify(digits[at : at + 2])
            new += byte
            at += 2
        else:
            source, count = divmod(int(digits[at : at + 6], 16), 0x1000)
            new += old[source : source + count]
            at += 6
    return bytes(new)
