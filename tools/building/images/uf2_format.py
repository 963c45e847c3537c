"""Reads and writes UF2 files in the way that the RP2040's and the RP2350's boot ROMs take them.

The UF2 libraries number a file's blocks as one run, which breaks an RP2350's image, or fill its
gaps, which makes it several times as long.
"""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

PAGE, SECTOR = 256, 4096  # what the flash chip programs, and what it erases
ERASED_PAGE = b"\xff" * PAGE
RP2040, ABSOLUTE, RP2350_ARM, RP2350_RISCV = 0xE48BFF56, 0xE48BFF57, 0xE48BFF59, 0xE48BFF5A

_BLOCK = struct.Struct("<8s6I476s4s")
_FIRST_MAGIC, _LAST_MAGIC = b"UF2\nWQ]\x9e", b"0o\xb1\n"
_NOT_FOR_FLASH, _HAS_FAMILY = 0x0001, 0x2000
_E10_PAGE = b"\xef" * PAGE


class Uf2Error(Exception):
    """Its text completes a sentence that begins with the file's name."""


@dataclass
class Section:
    """Blocks that are numbered together. A boot ROM restarts the chip when it has them all."""

    family: int
    count: int
    pages: dict[int, bytes] = field(default_factory=dict)  # by address

    def read(self, address: int, size: int) -> bytes:
        """What the file leaves out reads as erased flash."""
        skipped = address % PAGE
        starts = range(address - skipped, address + size, PAGE)
        return b"".join(self.pages.get(start, ERASED_PAGE) for start in starts)[skipped:][:size]


@dataclass
class Uf2:
    prelude: bytes  # the block that gets an RP2350 past its erratum E10, if there is one
    sections: list[Section]


def read_uf2(data: bytes) -> Uf2:
    if not data.startswith(_FIRST_MAGIC):
        raise Uf2Error("is not a UF2 file")
    if len(data) % _BLOCK.size:
        raise Uf2Error("is cut short or damaged: it ends in the middle of a block")
    uf2 = Uf2(b"", [])
    for index, block in enumerate(_BLOCK.iter_unpack(data)):
        first, flags, address, size, number, count, family, payload, last = block
        family = family if flags & _HAS_FAMILY else 0
        if (first, last) != (_FIRST_MAGIC, _LAST_MAGIC):
            raise Uf2Error(f"is damaged at byte {index * _BLOCK.size}")
        if (index, family, count, payload[:size]) == (0, ABSOLUTE, 2, _E10_PAGE):
            uf2.prelude = data[: _BLOCK.size]
        elif not flags & _NOT_FOR_FLASH:
            if not uf2.sections or number == 0 or family != uf2.sections[-1].family:
                uf2.sections.append(Section(family, count))
            uf2.sections[-1].pages[address] = payload[:size]
    if not uf2.sections:
        raise Uf2Error("is cut short or damaged: it holds no program")
    return uf2


def check_whole(section: Section) -> None:
    if len(section.pages) != section.count:
        raise Uf2Error(
            f"is cut short or damaged: it has {len(section.pages)} of {section.count} blocks"
        )
    if any(address % PAGE or len(page) != PAGE for address, page in section.pages.items()):
        raise Uf2Error(f"is damaged: a Pico takes only whole pages of {PAGE} bytes")


def pages_of(data: bytes, address: int) -> Iterator[tuple[int, bytes]]:
    return ((address + start, data[start : start + PAGE]) for start in range(0, len(data), PAGE))


def write_section(family: int, pages: Mapping[int, bytes]) -> bytes:
    """Every sector is filled up, since an RP2040 erases at each 16th block (its erratum E14)."""
    sectors = sorted({address - address % SECTOR for address in pages})
    addresses = [address for start in sectors for address in range(start, start + SECTOR, PAGE)]
    return b"".join(
        _BLOCK.pack(
            _FIRST_MAGIC, _HAS_FAMILY, address, PAGE, number, len(addresses), family,
            pages.get(address, ERASED_PAGE), _LAST_MAGIC,
        )
        for number, address in enumerate(addresses)
    )  # fmt: skip
