"""Reads what a program built with the Pico SDK says of itself: its "binary info"."""

import re
import struct
from collections.abc import Iterator
from itertools import takewhile

from tools.building.images.uf2_format import Section

FLASH = range(0x1000_0000, 0x1200_0000)

_HEADER = re.compile(rb"\xf2\xeb\x88\x71(.{12})\x90\xa3\x1a\xe7", re.DOTALL)
_HEADER_WITHIN = 1024  # bytes of the program's start
_MOST_ENTRIES, _MOST_COPIES, _LONGEST_TEXT = 4096, 10, 256
_TEXT, _BLOCK_DEVICE = 6, 7  # types of entry
_VERSION_ID = 0x11A9BC3A


class BinaryInfo:
    """A program that has none, or a damaged one, simply has no entries."""

    def __init__(self, program: Section) -> None:
        self._program = program
        self._copies: list[tuple[int, ...]] = []  # from flash to RAM: source, start and end
        self._entries: tuple[int, ...] = ()
        if header := _HEADER.search(program.read(FLASH.start, _HEADER_WITHIN)):
            start, end, table = struct.unpack("<3I", header[1])
            rows = struct.iter_unpack("<3I", program.read(table, 12 * _MOST_COPIES))
            self._copies = list(takewhile(lambda row: row[0] in FLASH, rows))
            if 0 < (count := (end - start) // 4) <= _MOST_ENTRIES:
                self._entries = self._unpack(f"<{count}I", start)

    def version(self) -> str:
        texts = self._entries_of(_TEXT, b"RP", "<2I")
        return next((self._text(text) for key, text in texts if key == _VERSION_ID), "")

    def block_device(self, tag: bytes, name: str) -> range | None:
        """Its addresses."""
        for text, address, size in self._entries_of(_BLOCK_DEVICE, tag, "<3I"):
            if self._text(text) == name:
                return range(address, address + size)
        return None

    def _entries_of(self, kind: int, tag: bytes, layout: str) -> Iterator[tuple[int, ...]]:
        for address in self._entries:
            if self._read(address, 4) == struct.pack("<H2s", kind, tag):
                yield self._unpack(layout, address + 4)

    def _text(self, address: int) -> str:
        return self._read(address, _LONGEST_TEXT).partition(b"\0")[0].decode(errors="replace")

    def _unpack(self, layout: str, address: int) -> tuple[int, ...]:
        return struct.unpack(layout, self._read(address, struct.calcsize(layout)))

    def _read(self, address: int, size: int) -> bytes:
        for source, start, end in self._copies:
            if start <= address < end:
                return self._program.read(source + address - start, size)
        return self._program.read(address, size)
