"""Reads and writes MicroPython's bytecode, as its py/bc0.h describes it."""

from dataclasses import dataclass
from io import BytesIO
from itertools import accumulate

Name = int | bytes  # the number of one that every MicroPython has, or its text

LOAD_STRING, LOAD_NAME, STORE_NAME, IMPORT_NAME = 0x10, 0x11, 0x16, 0x1B
BUILD_TUPLE, LOAD_NONE, RETURN = 0x2A, 0x51, 0x63
LOAD_NUMBER, LOAD_ZERO = 0x22, 0x80  # the opcodes after the latter load 1 to 47
STORE_GLOBAL = 0x17
MAKE_STATE = (0x2B, 0x2C, 0x2D, 0x34, 0x35, 0x36, 0x37)  # a list, a dict, a set, or any call
STAR = 5  # the number of the name `*`
JUMP, JUMP_IF_TRUE, JUMP_IF_FALSE = 0x42, 0x43, 0x44

_WITH_A_NAME, _WITH_A_NUMBER, _JUMPS = range(0x10, 0x20), range(0x20, 0x40), range(0x40, 0x50)
_SIGNED_JUMPS = range(0x40, 0x45)
_WITH_A_LAST_BYTE = (0x20, 0x21, 0x40)


@dataclass(eq=False)
class Instruction:
    opcode: int
    name: Name | None = None
    target: "Instruction | None" = None
    rest: bytes = b""  # the operands that are neither


def read_chain(file: BytesIO) -> bytes:
    """Up to the first byte whose highest bit is clear."""
    byte = file.read(1)
    return byte + read_chain(file) if byte[0] & 0x80 else byte


def read_number(file: BytesIO) -> int:
    return sum((byte & 0x7F) << 7 * place for place, byte in enumerate(read_chain(file)[::-1]))


def number(value: int, more: int = 0) -> bytes:
    return (number(value >> 7, 0x80) if value >> 7 else b"") + bytes([value & 0x7F | more])


def disassemble(bytecode: bytes, names: list[Name]) -> list[Instruction]:
    file = BytesIO(bytecode)
    by_place, targets = {}, {}
    while opcode := file.read(1):
        each = by_place[file.tell() - 1] = Instruction(opcode[0])
        if each.opcode in _WITH_A_NAME:
            each.name = names[read_number(file)]
        elif each.opcode in _WITH_A_NUMBER:
            each.rest = read_chain(file)
        elif each.opcode in _JUMPS:
            distance, middle = file.read(1)[0], 0x40
            if distance & 0x80:
                distance, middle = distance & 0x7F | file.read(1)[0] << 7, 0x4000
            targets[each] = file.tell() + distance - middle * (each.opcode in _SIGNED_JUMPS)
        each.rest += file.read(each.opcode in _WITH_A_LAST_BYTE)
    for each, place in targets.items():
        each.target = by_place[place]
    return list(by_place.values())


def assemble(instructions: list[Instruction], places: dict[Name, int]) -> bytes:
    """`places` are those of the names in the file's table."""
    operands = {
        each: b"" if each.name is None else number(places[each.name]) for each in instructions
    }
    is_settled = False
    while not is_settled:  # a jump that needs a second byte may make others need one
        is_settled = True
        sizes = (1 + len(operands[each]) + len(each.rest) for each in instructions)
        starts = dict(zip(instructions, accumulate(sizes, initial=0), strict=False))
        for each, old in operands.items():
            if each.target:
                distance = starts[each.target] - starts[each] - 1 - len(old)
                is_signed = each.opcode in _SIGNED_JUMPS
                near, far = distance + 0x40 * is_signed, distance + 0x4000 * is_signed
                if len(old) < 2 and 0 <= near < 0x80:
                    operands[each] = bytes([near])
                else:
                    operands[each] = bytes([0x80 | far & 0x7F, far >> 7])
                is_settled &= len(operands[each]) == len(old)
    return b"".join(bytes([each.opcode]) + operands[each] + each.rest for each in instructions)
