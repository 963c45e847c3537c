"""One record kept in two alternating, checksummed files. docs/saves.md has the format."""

import os
import struct
from binascii import crc32

from micropython import const

from firmware.drivers.save_files import LARGEST_PAYLOAD, LOG_FILE, SAVE_FILES, read_part, size_of

FORMAT_VERSION = const(1)

_MAGIC = b"AKSV"
_HEADER = "<4sHI"  # magic, format version, sequence number
_HEADER_BYTES = const(10)
SEAL_BYTES = const(14)  # the header and the checksum
_LAST_SEQUENCE = const(0xFFFFFFFF)  # 0 follows it


def seal(payload: bytes, sequence: int, version: int = FORMAT_VERSION) -> bytes:
    body = struct.pack(_HEADER, _MAGIC, version, sequence) + payload
    return body + struct.pack("<I", crc32(body))


def unseal(data: bytes) -> "tuple[int, int, bytes] | None":
    """Return a copy's sequence number, version and payload, or None if it is damaged."""
    if len(data) < SEAL_BYTES or data[-4:] != struct.pack("<I", crc32(data[:-4])):
        return None
    magic, version, sequence = struct.unpack(_HEADER, data[:_HEADER_BYTES])
    return (sequence, version, data[_HEADER_BYTES:-4]) if magic == _MAGIC else None


def _read(name: str) -> bytes:
    return read_part(name, 0, min(size_of(name), LARGEST_PAYLOAD + SEAL_BYTES))


class SaveStore:
    """A write always replaces the older copy, so a power cut leaves the newer one whole."""

    def __init__(self, files: "tuple[str, str]" = SAVE_FILES) -> None:
        """Another program names two files of its own."""
        self._files = files
        self._sequence = 0
        self._next_file = 0
        self._newer_format = False
        self._log_end = 0  # 0 unless what was loaded is the log's

    def load(self) -> bytes:
        """The payload of the best good copy, or else of an STM32's log, or nothing."""
        best = b""
        self._sequence = -1
        self._log_end = 0
        for index, name in enumerate(self._files):
            copy = unseal(_read(name))
            if copy and copy[1] > FORMAT_VERSION:
                self._newer_format = True
            elif copy:
                wrapped = {copy[0], self._sequence} == {0, _LAST_SEQUENCE}
                if (copy[0] > self._sequence) != wrapped:
                    self._sequence, _, best = copy
                    self._next_file = 1 - index
        if self._sequence < 0 and self._files == SAVE_FILES and size_of(LOG_FILE):
            from firmware.drivers.log_reader import read_log

            best, self._log_end = read_log()
        return best

    def would_erase(self, payload_size: int) -> bool:
        """Whether such a save may now stall on an erase, in which the power has to stay on."""
        return "STM32" in os.uname().machine and not self._newer_format

    def needs_tidying(self) -> bool:
        """Whether to call `tidy` at the next quiet moment, so that later saves need no erase."""
        return False

    def tidy(self, payload: bytes) -> bool:
        """Save, and do now the erasing that is due. Return whether it worked."""
        return self.save(payload)

    def save(self, payload: bytes) -> bool:
        """Return whether it worked. If it did not, the console says why."""
        return self._save(payload, "wb")

    def _save(self, payload: bytes, mode: str) -> bool:
        if self._newer_format:
            print("not saved: the saves are from a newer release, and are left alone")
            return False
        if len(payload) > LARGEST_PAYLOAD:
            print("not saved: the saves are too large")
            return False
        name = self._files[self._next_file]
        sequence = self._sequence + 1 & _LAST_SEQUENCE
        data = seal(payload, sequence)
        try:
            with open(name, mode) as file:
                file.write(data)
            if hasattr(os, "sync"):
                os.sync()  # STM32 keeps written blocks in RAM until told
        except OSError as error:
            print("not saved: the filesystem is full or read-only (error %s)" % error.errno)
            return False
        if _read(name) != data:
            print("not saved: the filesystem is full or worn out")
            return False
        self._sequence = sequence
        self._next_file ^= 1
        return True
