"""The files that hold the saves, and reading them without fuss if they are missing."""

import os

from micropython import const

SAVE_FILES = ("save_a.bin", "save_b.bin")
LOG_FILE = "save_log.bin"
LOG_BYTES = const(6144)
LARGEST_PAYLOAD = const(4082)


def size_of(name: str) -> int:
    try:
        return os.stat(name)[6]
    except OSError:
        return 0


def read_part(name: str, start: int, count: int) -> bytes:
    try:
        with open(name, "rb") as file:
            file.seek(start)
            return bytes(file.read(count))
    except OSError:
        return b""
