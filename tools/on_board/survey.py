"""Reports what the board is and which files it holds. The PC adds a call of `quietly`."""

import binascii
import builtins
import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FOLDER = 0x4000


def report(*items: object) -> None:
    sys.stdout.write("@tetris " + json.dumps(items) + "\n")


def quietly(job: "Any", *arguments: object) -> None:
    """A timer that boot.py has started could print into the middle of a report."""
    builtins.print = lambda *items, **options: None
    try:
        job(*arguments)
    finally:
        del builtins.print


def checksum(path: str) -> "int | None":
    crc = 0
    try:
        with open(path, "rb") as file:
            while True:
                block = file.read(512)
                if not block:
                    return crc
                crc = binascii.crc32(block, crc)
                if not file.tell() % 32768:
                    report("busy")
    except OSError:
        return None  # a power cut has damaged it


def send_file(path: str, size: int) -> None:
    try:
        with open(path, "rb") as file:
            for _ in range(0, size, 256):
                report("data", path, binascii.hexlify(file.read(256)).decode())
    except OSError:
        pass  # as above


def look_at(paths: "tuple[str, ...]", with_checksum: bool = True) -> None:
    for path in paths:
        try:
            status = os.stat(path)
        except OSError:
            continue
        if status[0] & _FOLDER:
            report("folder", path)
        else:
            report("file", path, status[6], checksum(path) if with_checksum else None)


def list_folder(folder: str, is_quick: bool = False) -> None:
    """Other people's folders may be huge, so only ours is entered."""
    entries: Any = os.ilistdir((folder or ".").encode())  # as bytes: FAT's names are not UTF-8
    for entry in list(entries):
        if b"\xff\xff" in entry[0]:  # erased flash
            report("damaged")
            return
        try:
            path = (folder + "/" if folder else "") + entry[0].decode()
        except UnicodeError:
            report("unnamed", folder or ".")  # so it is none of ours
            continue
        look_at((path,), bool(folder))
        if entry[1] & _FOLDER and (folder or path == "firmware") and not is_quick:
            list_folder(path)


def survey(wanted: "tuple[str, ...]", is_quick: bool) -> None:
    """The contents of the `wanted` files are reported too."""
    about = sys.implementation
    machine = os.uname().machine if hasattr(os, "uname") else getattr(about, "_machine", "")
    space = os.statvfs(os.getcwd())
    version = list(about.version)[:3]
    free, room = space[1] * space[4], space[1] * space[2]
    report("board", about.name, version, sys.platform, machine, free, space[1], room)
    if about.name == "micropython" and tuple(about.version)[:2] >= (1, 22):
        list_folder("", is_quick)
        look_at(("boot.py", "main.py") + wanted)
        for path in wanted:
            try:
                send_file(path, min(os.stat(path)[6], 32768))
            except OSError:
                continue
