"""Run this on an STM32 before you copy the game by hand, so that its saves will have room.

It removes MicroPython's README.txt and pybcdc.inf, unless you have changed them, and the hidden
files that a PC leaves on a drive, the trash included. Eject the board's drive first.
"""

import binascii
import os

_FOLDER = 0x4000
# This file runs by itself, so it repeats what leftovers.py and host_sim/litter.py know.
STOCK_CHECKSUMS = {b"README.txt": 0x54EE0B22, b"pybcdc.inf": 0xE6621AAA}
LITTER_STARTS = (
    b"._", b".ds_store", b".fseventsd", b".spotlight-v100", b".temporaryitems", b".trash",
    b"system volume information", b"$recycle.bin",
)  # fmt: skip
_OURS = (b"firmware", b"boot.py", b"main.py", b"config.json", b"crash.txt")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Os: "Any" = os  # the stubs do not know that it takes bytes, which FAT's names need


def is_unwanted(name: bytes) -> bool:
    if name in STOCK_CHECKSUMS:
        with open(name.decode(), "rb") as file:
            checksum: int = binascii.crc32(file.read(4096))
        return checksum == STOCK_CHECKSUMS[name]
    return any(name.lower().startswith(start) for start in LITTER_STARTS)


def remove(path: bytes) -> None:
    if Os.stat(path)[0] & _FOLDER:
        for name in Os.listdir(path):
            remove(path + b"/" + name)
        Os.rmdir(path)
    else:
        Os.remove(path)


def make_room() -> None:
    print("Keep the power on until this is done.")
    for name in Os.listdir(b"."):
        shown = repr(name)[1:]
        if is_unwanted(name):
            remove(name)
            print("Removed", shown)
        elif name not in _OURS and not name.startswith(b"save_"):
            print("Kept", shown, "- remove it yourself if the game's saves lack room")
    os.sync()
    print("Done.")


if __name__ == "__main__":
    make_room()
