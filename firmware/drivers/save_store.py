"""One record kept in two alternating, checksummed files. docs/saves.md has the format."""

import os
import struct
from binascii import crc32

from micropython import const

SAVE_FILES = ("save_a.bin", "save_b.bin")
LOG_FILE = "save_log.bin"
LOG_BYTES = const(6144)
FORMAT_VERSION = const(1)

_MAGIC = b"AKSV"
_HEADER = "<4sHI"  # magic, format version, sequence number
_HEADER_BYTES = const(10)
_LARGEST_FILE = const(4096)


def seal(payload: bytes, sequence: int, version: int = FORMAT_VERSION) -> bytes:
    body = struct.pack(_HEADER, _MAGIC, version, sequence) + payload
    return body + struct.pack("<I", crc32(body))


def unseal(data: bytes) -> "tuple[int, int, bytes] | None":
    """Return a copy's sequence number, version and payload, or None if it is damaged."""
    if len(data) < _HEADER_BYTES + 4 or data[-4:] != struct.pack("<I", crc32(data[:-4])):
        return None
    magic, version, sequence = struct.unpack(_HEADER, data[:_HEADER_BYTES])
    return (sequence, version, data[_HEADER_BYTES:-4]) if magic == _MAGIC else None


def _read(name: str) -> bytes:
    try:
        size = min(os.stat(name)[6], _LARGEST_FILE)
        with open(name, "rb") as file:
            return bytes(file.read(size))
    except OSError:
        return b""


class SaveStore:
    """A write always replaces the older copy, so a power cut leaves the newer one whole."""

    def __init__(self, files: "tuple[str, str]" = SAVE_FILES) -> None:
        """Another program names two files of its own."""
        self._files = files
        self._sequence = 0
        self._next_file = 0
        self._newer_format = False

    def load(self) -> bytes:
        """The payload of the best good copy, or nothing."""
        best = b""
        self._sequence = -1
        for index, name in enumerate(self._files):
            copy = unseal(_read(name))
            if copy and copy[1] > FORMAT_VERSION:
                self._newer_format = True
            elif copy and copy[0] > self._sequence:
                self._sequence, _, best = copy
                self._next_file = 1 - index
        return best

    def would_erase(self, payload_size: int) -> bool:
        """Whether such a save may now stall on an erase, in which the power has to stay on."""
        return False

    def needs_tidying(self) -> bool:
        """Whether to call `tidy` at the next quiet moment, so that later saves need no erase."""
        return False

    def tidy(self, payload: bytes) -> bool:
        """Save, and do now the erasing that is due. Return whether it worked."""
        return self.save(payload)

    def save(self, payload: bytes) -> bool:
        """Return whether it worked. If it did not, the console says why."""
        if self._newer_format:
            print("not saved: the saves are from a newer release, and are left alone")
            return False
        name = self._files[self._next_file]
        data = seal(payload, self._sequence + 1)
        try:
            with open(name, "wb") as file:
                file.write(data)
            if hasattr(os, "sync"):
                os.sync()  # STM32 keeps written blocks in RAM until told
        except OSError as error:
            print("not saved: the filesystem is full or read-only (error %s)" % error.errno)
            return False
        if _read(name) != data:
            print("not saved: the filesystem is full or worn out")
            return False
        self._sequence += 1
        self._next_file ^= 1
        return True
