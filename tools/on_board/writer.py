"""Changes the board's files. The PC goes on to call the methods of `writer`."""

import binascii
import gc
import os

import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VfsFat: "Any" = getattr(os, "VfsFat", None)  # 1.22 has no module `vfs`


class HeldBlocks:
    """Stands before an STM32's flash, and holds what is written in RAM.

    FAT goes to and fro between its tables and the data, and each such move erases a sector.
    Written in order, a whole job erases each sector once.
    """

    def __init__(self, flash: "Any") -> None:
        self.flash = flash
        self.held: dict[int, bytearray] = {}
        gc.collect()
        count = min(flash.ioctl(4, 0), (gc.mem_free() - 24_000) // 560, 200)
        self.spare = [bytearray(512) for _ in range(max(count, 1))]

    def ioctl(self, request: int, argument: int) -> int:
        return self.flash.ioctl(request, 0) if request in (4, 5) else 0  # count and size

    def readblocks(self, first: int, buffer: bytearray) -> None:
        self.flash.readblocks(first, buffer)
        for start in range(0, len(buffer), 512):
            if first + start // 512 in self.held:
                buffer[start : start + 512] = self.held[first + start // 512]

    def writeblocks(self, first: int, buffer: bytearray) -> None:
        for start in range(0, len(buffer), 512):
            number = first + start // 512
            if number not in self.held:
                if not self.spare:
                    self.flush()
                self.held[number] = self.spare.pop()
            self.held[number][:] = buffer[start : start + 512]

    def flush(self) -> None:
        micropython.kbd_intr(-1)  # half of it would leave FAT in disorder
        for number in sorted(self.held, reverse=True):  # the tables last
            self.spare.append(self.held.pop(number))
            self.flash.writeblocks(number, self.spare[-1])
            print("@tetris 0")  # a sign of life
        self.flash.ioctl(3, 0)  # sync
        micropython.kbd_intr(3)


class Writer:
    def __init__(self) -> None:
        self.root = ""
        self.blocks = None
        if VfsFat and os.getcwd() == "/flash":
            try:
                self.blocks = self.hold_blocks()
                self.root = "/held/"
            except (ImportError, OSError):
                pass  # not FAT on an STM32's own flash

    def hold_blocks(self) -> HeldBlocks:
        if "held" in os.listdir("/"):  # of a job that was cut short
            os.umount("/held")
        blocks = HeldBlocks(__import__("pyb").Flash(start=0))
        filesystem = VfsFat(blocks)
        if filesystem.statvfs("/") != os.statvfs("/flash"):
            raise OSError
        os.mount(filesystem, "/held")
        return blocks

    def do(self, function: str, *paths: str) -> None:
        getattr(os, function)(*[self.root + path for path in paths])

    def open(self, path: str) -> None:
        self.file = open(self.root + path, "wb")  # noqa: SIM115

    def write(self, text: bytes) -> None:
        self.file.write(binascii.a2b_base64(text))

    def close(self) -> None:
        self.file.close()

    def settle(self) -> None:
        """An STM32 would erase later, while the PC sends. Before 1.24, a Nucleo is deaf then."""
        if os.getcwd() == "/flash":
            os.sync()

    def finish(self) -> None:
        if self.blocks:
            os.umount("/held")
            self.blocks.flush()
            os.umount("/flash")  # what it remembers of the tables is out of date
            os.mount(VfsFat(self.blocks.flash), "/flash")
            os.chdir("/flash")


writer = Writer()
