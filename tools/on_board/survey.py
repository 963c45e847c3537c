"""Reports what the board is and which files it holds. The PC adds a call of `survey`."""

import binascii
import json
import os
import sys


def report(*items: object) -> None:
    print("@tetris", json.dumps(items))


def checksum(path: str) -> int:
    crc = 0
    with open(path, "rb") as file:
        while True:
            block = file.read(256)
            if not block:
                return crc
            crc = binascii.crc32(block, crc)


def list_folder(folder: str, wanted: "tuple[str, ...]") -> None:
    for name in os.listdir(folder or "."):
        path = folder + "/" + name if folder else name
        status = os.stat(path)
        ours = path.split("/")[0] in ("firmware", "main.py", "boot.py") or path in wanted
        if status[0] & 0x4000:
            report("folder", path)
            if ours:
                list_folder(path, wanted)
        else:
            report("file", path, status[6], checksum(path) if ours else None)
            if path in wanted:
                with open(path, "rb") as file:
                    for _ in range(0, min(status[6], 8192), 256):
                        report("data", path, binascii.hexlify(file.read(256)).decode())


def survey(wanted: "tuple[str, ...]") -> None:
    """The contents of the `wanted` files are reported too."""
    about = sys.implementation
    machine = os.uname().machine if hasattr(os, "uname") else getattr(about, "_machine", "")
    space = os.statvfs(os.getcwd())
    report("board", about.name, list(about.version)[:3], sys.platform, machine, space[1] * space[4])
    if about.name == "micropython" and tuple(about.version)[:2] >= (1, 22):
        list_folder("", wanted)
