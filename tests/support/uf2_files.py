"""Small stand-ins for MicroPython's images, and the boot ROM that takes a UF2 file."""

import struct

FLASH, RAM, KIB = 0x1000_0000, 0x2000_0000, 1024
RP2040, ABSOLUTE, DATA, ARM, RISCV = range(0xE48BFF56, 0xE48BFF5B)
PICO = "Raspberry Pi Pico with RP2040"


def block(family, address, number, count, payload, flags=0x2000):
    header = struct.pack("<8I", 0x0A324655, 0x9E5D5157, flags, address, 256, number, count, family)
    return header + payload.ljust(476, b"\0") + struct.pack("<I", 0x0AB16F30)


def as_uf2(data, family=RP2040, address=FLASH):
    starts = range(0, len(data), 256)
    return b"".join(
        block(family, address + at, at // 256, len(starts), data[at : at + 256]) for at in starts
    )


# What picotool puts before an RP2350's program: one block of two, with a tag after its payload.
E10_BLOCK = block(ABSOLUTE, 0x10FFFF00, 0, 2, b"\xef" * 256 + b"\x04\xe3\x57\x99", 0xA000)


def program(machine=PICO, version="v1.28.0", start=640 * KIB, size=1408 * KIB, more=b""):
    """19 pages, so that it ends within a sector. One of its texts is copied to RAM."""
    code = bytearray(b"\x46\xc0" * 128 * 19)

    def put(offset, data):
        code[offset : offset + len(data)] = data
        return FLASH + offset

    name, romfs = put(0x800, b"MicroPython\0"), put(0x810, b"ROMFS\0")
    copies = put(0x820, struct.pack("<4I", put(0x840, version.encode() + b"\0"), RAM, RAM + 64, 0))
    entries = [
        put(0x900, struct.pack("<H2s3I", 7, b"MP", romfs, FLASH + start - 4096, 4096)),
        put(0x920, struct.pack("<H2s3I", 7, b"MP", name, FLASH + start, size)),
        put(0x940, struct.pack("<H2s2I", 6, b"RP", 0x11A9BC3A, RAM)),
    ]
    table = put(0xA00, struct.pack("<3I", *entries))
    header = struct.pack("<5I", 0x7188EBF2, table, table + 12, copies, 0xE71AA390)
    put(0x1D4 if "RP2040" in machine else 0x20, header)
    put(0xB00, f"; {machine}\0".encode() + more)
    return bytes(code)


def burn(uf2, old_flash):
    """The flash once the chip restarts. Programming only clears bits; E14 is modelled."""
    flash, transfer = bytearray(old_flash), None
    for start in range(0, len(uf2), 512):
        _, _, _, address, size, number, count, family = struct.unpack_from("<8I", uf2, start)
        if transfer != (family, count):
            transfer, written, erased = (family, count), set(), set()
        assert size == 256 and number < count and number not in written
        at = (address - FLASH) % len(flash)
        sector = number // 16 if family == RP2040 else at // 4096
        if sector not in erased:
            erased.add(sector)
            flash[at & ~4095 : (at | 4095) + 1] = b"\xff" * 4096
        bits = int.from_bytes(flash[at : at + 256]) & int.from_bytes(uf2[start + 32 : start + 288])
        flash[at : at + 256] = bits.to_bytes(256)
        written.add(number)
        if len(written) == count:
            return bytes(flash)
    raise AssertionError("the boot ROM is still waiting for blocks")
