"""Chooses how this board keeps the game's saves."""

import os

from micropython import const

from firmware.drivers.save_files import LARGEST_PAYLOAD, LOG_BYTES, LOG_FILE, SAVE_FILES, size_of
from firmware.drivers.save_store import SEAL_BYTES, SaveStore

_F4_FILESYSTEM = const(0x08004000)
# From byte 11 of a FAT: clusters of one 512-byte block, with one table and 512 names before them.
_USUAL_SHAPE = b"\x00\x02\x01\x01\x00\x01\x00\x02"
_BLOCKS_BEFORE_FILES = const(34)


class ErasingStore(SaveStore):
    """For an STM32 that cannot keep a log, where each write to a file erases flash.

    It writes over a copy where it lies, which spares the erases of freeing and finding clusters.
    A file cannot shrink that way, so the payload is padded with spaces, which JSON ignores.
    """

    def load(self) -> bytes:
        return super().load().rstrip(b" ")

    def save(self, payload: bytes) -> bool:
        room = size_of(self._files[self._next_file]) - SEAL_BYTES
        if 0 <= room <= LARGEST_PAYLOAD:
            return self._save(payload + b" " * (room - len(payload)), "r+b")
        return super().save(payload)


def open_store() -> SaveStore:
    """Call its `load` before anything else."""
    chip = os.uname().machine
    if "STM32" not in chip:
        return SaveStore()
    if ("STM32F411" in chip or "STM32F405" in chip) and _suits_a_log():
        from firmware.drivers.log_store import LogStore

        return LogStore()
    return ErasingStore()


def _suits_a_log() -> bool:
    """Whether the files lie in the chip's own flash, as f4_flash.py expects, and there is room."""
    from uctypes import bytearray_at

    ours = sum([(size_of(name) + 511) // 512 for name in SAVE_FILES + (LOG_FILE,)])
    blocks, free = os.statvfs(os.getcwd())[2:4]
    shape = _USUAL_SHAPE + (_BLOCKS_BEFORE_FILES + blocks).to_bytes(2, "little")
    if (ours + free) * 512 < LOG_BYTES:
        print("no room for safe saves")
        return False
    return os.getcwd() == "/flash" and bytearray_at(_F4_FILESYSTEM + 11, 10) == shape
