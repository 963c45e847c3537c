"""Reads and writes a .mpy file of version 6, less its line numbers.

MicroPython's py/persistentcode.c and py/bc.h describe the format. Native code is not read.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

from tools.building.packing.bytecode import (
    Instruction,
    Name,
    assemble,
    disassemble,
    number,
    read_chain,
    read_number,
)

_TUPLE, _WITH_A_LENGTH, _WITH_A_ZERO = 10, range(5, 10), (5, 6)  # kinds of constant
_HAS_CHILDREN = 4


def _read_constant(file: BytesIO) -> bytes:
    kind = file.read(1)
    if kind[0] != _TUPLE and kind[0] not in _WITH_A_LENGTH:
        return kind
    size = read_number(file)
    if kind[0] == _TUPLE:
        return kind + number(size) + b"".join(_read_constant(file) for _ in range(size))
    return kind + number(size) + file.read(size + (kind[0] in _WITH_A_ZERO))


def _count_arguments(signature: bytes) -> int:
    more = list(enumerate(signature[1:]))
    only_by_keyword = sum((byte >> 3 & 1) << place for place, byte in more)
    return (signature[0] & 3) + sum((byte & 4) << place for place, byte in more) + only_by_keyword


@dataclass
class Code:
    """A function, or the body of a class or of the module."""

    signature: bytes
    name: Name
    arguments: list[Name]
    cells: bytes
    instructions: list[Instruction]
    children: "list[Code]"

    @classmethod
    def read(cls, file: BytesIO, names: list[Name]) -> "Code":
        head = read_number(file)
        data = BytesIO(file.read(head >> 3))
        signature, sizes = read_chain(data), list(enumerate(read_chain(data)))
        info_size = sum((byte >> 1 & 0x3F) << 6 * place for place, byte in sizes)
        info = BytesIO(data.read(info_size))
        name = names[read_number(info)]
        named = _count_arguments(signature) if info.tell() < info_size else 0
        arguments = [names[read_number(info)] for _ in range(named)]
        cells = data.read(sum((byte & 1) << place for place, byte in sizes))
        count = read_number(file) if head & _HAS_CHILDREN else 0
        children = [cls.read(file, names) for _ in range(count)]
        return cls(signature, name, arguments, cells, disassemble(data.read(), names), children)

    def to_bytes(self, places: dict[Name, int]) -> bytes:
        info = b"".join(number(places[name]) for name in (self.name, *self.arguments))
        sizes, info_size, cell_count = bytearray(), len(info), len(self.cells)
        while info_size or cell_count:
            sizes.append(0x80 | (info_size & 0x3F) << 1 | cell_count & 1)
            info_size, cell_count = info_size >> 6, cell_count >> 1
        sizes[-1] &= 0x7F
        data = self.signature + sizes + info + self.cells + assemble(self.instructions, places)
        if not self.children:
            return number(len(data) << 3) + data
        children = b"".join(child.to_bytes(places) for child in self.children)
        return number(len(data) << 3 | _HAS_CHILDREN) + data + number(len(self.children)) + children

    def walk(self) -> "Iterator[Code]":
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class MpyFile:
    header: bytes
    source_name: Name
    constants: list[bytes]
    code: Code

    @classmethod
    def read(cls, data: bytes) -> "MpyFile":
        file = BytesIO(data)
        header, name_count, constant_count = file.read(4), read_number(file), read_number(file)
        names: list[Name] = []
        for _ in range(name_count):
            size, is_built_in = divmod(read_number(file), 2)
            names.append(size if is_built_in else file.read(size + 1)[:-1])
        constants = [_read_constant(file) for _ in range(constant_count)]
        return cls(header, names[0], constants, Code.read(file, names))

    def uses_of_names(self) -> Counter[Name]:
        uses: Counter[Name] = Counter()
        for code in self.code.walk():
            uses.update([code.name, *code.arguments])
            uses.update(each.name for each in code.instructions if each.name is not None)
        return uses

    def to_bytes(self, names: list[Name]) -> bytes:
        """With this table of names, after that of the source."""
        names = [self.source_name, *names]
        table = [
            number(name << 1 | 1)
            if isinstance(name, int)
            else number(len(name) << 1) + name + b"\0"
            for name in names
        ]
        code = self.code.to_bytes({name: place for place, name in enumerate(names)})
        counts = number(len(names)), number(len(self.constants))
        return b"".join([self.header, *counts, *table, *self.constants, code])
