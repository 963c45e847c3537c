"""A MicroPython image for an RP2040 or RP2350: whose it is, and where its files go."""

import re
from dataclasses import dataclass
from pathlib import Path

from host_sim.errors import InputError
from host_sim.hardware.boards import BoardFacts, board_called, board_named
from tools.building.images.binary_info import FLASH, BinaryInfo
from tools.building.images.uf2_format import (
    ABSOLUTE,
    ERASED_PAGE,
    RP2040,
    RP2350_ARM,
    RP2350_RISCV,
    SECTOR,
    Section,
    Uf2,
    Uf2Error,
    check_whole,
    read_uf2,
)

LARGEST_UF2 = 2 * len(FLASH)
CHIPS = {RP2040: "RP2040", RP2350_ARM: "RP2350", RP2350_RISCV: "RP2350", ABSOLUTE: "RP2350"}

# From the REPL's banner. The binary info has a board's name too, but others borrow the Pico's.
_MACHINE = re.compile(rb"; ([ -:<-~]{1,80} with RP2\d{3}(?:-RISCV)?)\0")
# The USB descriptor of a drive. An image that has one keeps its files in FAT.
_USB_DRIVE = re.compile(rb"\x09\x04.\x00\x02\x08\x06\x50.\x07\x05", re.DOTALL)


@dataclass
class MicroPythonImage:
    prelude: bytes
    program: Section
    filesystem: range
    machine: str
    version: str

    def describe(self) -> str:
        return f"MicroPython {self.version}".strip() + f" for {self.machine}"

    def board(self, asked_for: str | None = None) -> BoardFacts:
        """The image's own. Clones run a Pico's image, so any board with its chip may be meant."""
        any_board = board_named(CHIPS[self.program.family])
        own = board_called(self.machine) or any_board
        board = board_named(asked_for) if asked_for else own
        if board not in (own, any_board):
            raise InputError(
                f"the image is {self.describe()}, so --board {board.name} does not suit it; "
                "drop --board, or name that board's own image"
            )
        return board


def read_image(path: Path) -> MicroPythonImage:
    """Refuse all but a bare MicroPython that can run the game."""
    try:
        with path.open("rb") as file:
            uf2 = read_uf2(file.read(LARGEST_UF2))
        image = examine(uf2)
        _check_bare(image, uf2)
        _check_version(image)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except Uf2Error as error:
        raise InputError(
            f"{path} {error}. Get your board's .uf2 file from micropython.org/download"
        ) from None
    if _USB_DRIVE.search(b"".join(image.program.pages.values())):
        raise InputError(
            f"{path} keeps its files in FAT, to show them as a drive, and tetris uf2 writes only "
            "littlefs. Put that image on the board as it is, and run tetris flash"
        )
    return image


def examine(uf2: Uf2) -> MicroPythonImage:
    program = uf2.sections[0]
    if program.family not in CHIPS:
        raise Uf2Error("is for another chip than the RP2040 and the RP2350")
    check_whole(program)
    info = BinaryInfo(program)
    filesystem = info.block_device(b"MP", "MicroPython")
    code = b"".join(program.pages.values())
    if filesystem is None:
        is_circuitpython = b"CircuitPython" in code
        raise Uf2Error(f"is {'CircuitPython, ' * is_circuitpython}not MicroPython")
    start, end = filesystem.start, filesystem.stop
    if not FLASH.start < start < end - SECTOR < FLASH.stop or start % SECTOR or end % SECTOR:
        raise Uf2Error(f"is damaged: it puts its filesystem at {start:#x} to {end:#x}")
    named = _MACHINE.search(code)
    machine = named[1].decode() if named else f"a board with {CHIPS[program.family]}"
    return MicroPythonImage(uf2.prelude, program, filesystem, machine, info.version())


def _check_bare(image: MicroPythonImage, uf2: Uf2) -> None:
    for section in uf2.sections:
        for address, page in section.pages.items():
            if address in image.filesystem and page != ERASED_PAGE:
                raise Uf2Error("holds a filesystem already, whose files would be lost")
    if len(uf2.sections) > 1:
        raise Uf2Error("is several UF2 files joined together")


def _check_version(image: MicroPythonImage) -> None:
    """A maker's own build may have any text there, and then passes."""
    oldest = image.board().oldest
    numbers = re.match(r"v(\d+)\.(\d+)", image.version)
    if numbers and (int(numbers[1]), int(numbers[2])) < oldest:
        raise Uf2Error(f"is {image.describe()}; the game needs {oldest[0]}.{oldest[1]} or later")
