"""`uctypes` for CPython. A buffer gets a made-up address when a program asks for one."""

import struct
from collections.abc import Iterator
from typing import Any

from host_sim.stand_ins.unmodelled import StandIn, not_modelled

LITTLE_ENDIAN, BIG_ENDIAN, NATIVE = 0, 1, 2
# A field is a number: its type in the top four of 31 bits, then a bit field's length and place,
# and its offset in the low 17.
_TYPES = (
    "UINT8 INT8 UINT16 INT16 UINT32 INT32 UINT64 INT64 "
    "BFUINT8 BFINT8 BFUINT16 BFINT16 BFUINT32 BFINT32 FLOAT32 FLOAT64"
)
_FORMATS = "BbHhIiQqBbHhIifd"
_ALIASES = {
    "VOID": "UINT8", "SHORT": "INT16", "USHORT": "UINT16", "INT": "INT32", "UINT": "UINT32",
    "LONG": "INT32", "ULONG": "UINT32", "LONGLONG": "INT64", "ULONGLONG": "UINT64",
}  # fmt: skip
_BF_POS, _BF_LEN, _TYPE_SHIFT = 17, 22, 27
_PTR, _ARRAY = 1 << 29, -1 << 30
_VALUE_MASK, _OFFSET_MASK = (1 << _TYPE_SHIFT) - 1, (1 << _BF_POS) - 1
_FIRST_ADDRESS = 0x20010000


def _format(field: int) -> str:
    return _FORMATS[field >> _TYPE_SHIFT & 15]


def _bits(field: int) -> tuple[int, int] | None:
    """The place and the mask of a bit field."""
    if not 8 <= field >> _TYPE_SHIFT & 15 < 14:
        return None
    return field >> _BF_POS & 31, (1 << (field >> _BF_LEN & 31)) - 1


def _extent(field: Any, layout: int) -> tuple[int, int]:
    """The size of a field or of a whole descriptor, and that of its largest number."""
    if isinstance(field, int):
        return (struct.calcsize("<" + _format(field)),) * 2
    if isinstance(field, dict):
        end = widest = 0
        for each in field.values():
            size, width = _extent(each, layout)
            end, widest = max(end, _offset(each) + size), max(widest, width)
        return end + (-end % widest if layout == NATIVE and widest else 0), widest
    if field[0] & _PTR:
        return 4, 4
    size, widest = _extent(field[-1], layout)
    return (size * (field[1] & _VALUE_MASK) if field[0] & _ARRAY else size), widest


def _offset(field: Any) -> int:
    return int(field & _OFFSET_MASK if isinstance(field, int) else field[0] & _VALUE_MASK)


class _View:
    """A struct or an array, laid over some memory."""

    def __init__(self, memory: memoryview, descriptor: Any, layout: int) -> None:
        vars(self).update(_memory=memory, _descriptor=descriptor, _layout=layout)

    def __repr__(self) -> str:
        return "<struct STRUCT>" if isinstance(self._descriptor, dict) else "<struct ARRAY>"

    def __buffer__(self, flags: int) -> memoryview:
        return memoryview(self._memory[: _extent(self._descriptor, self._layout)[0]])

    def __bytes__(self) -> bytes:
        return bytes(self.__buffer__(0))

    def __getattr__(self, name: str) -> Any:
        field = self._descriptor[name]  # a KeyError, as on a board
        return self._read(field, _offset(field))

    def __setattr__(self, name: str, value: Any) -> None:
        field = self._descriptor[name]
        self._write(field, _offset(field), value)

    def __getitem__(self, index: int) -> Any:
        return self._read(*self._item(index))

    def __setitem__(self, index: int, value: Any) -> None:
        self._write(*self._item(index), value)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(self._descriptor[1] & _VALUE_MASK))

    def _item(self, index: int) -> tuple[Any, int]:
        if not 0 <= index < self._descriptor[1] & _VALUE_MASK:
            raise IndexError("struct: index out of range")
        item = self._descriptor[-1]
        return item, index * _extent(item, self._layout)[0]

    def _code(self, field: int) -> str:
        return (">" if self._layout == BIG_ENDIAN else "<") + _format(field)

    def _read(self, field: Any, offset: int) -> Any:
        if isinstance(field, int):
            (value,) = struct.unpack_from(self._code(field), self._memory, offset)
            return value >> bits[0] & bits[1] if (bits := _bits(field)) else value
        memory = self._memory[offset:]
        if isinstance(field, dict):
            return _View(memory, field, self._layout)
        if field[0] & _PTR:
            raise NotImplementedError(not_modelled("following a uctypes.PTR"))
        if not field[0] & _ARRAY:
            return _View(memory, field[1], self._layout)
        if len(field) == 2 and _format(field[1]) == "B":
            return memory[: field[1] & _VALUE_MASK]
        return _View(memory, field, self._layout)

    def _write(self, field: Any, offset: int, value: Any) -> None:
        if not isinstance(field, int):
            raise TypeError("struct: cannot assign to aggregate")
        code = self._code(field)
        if code[1] not in "fd":
            code = code.upper()  # a board cuts a number down to fit
            if bits := _bits(field):
                (old,) = struct.unpack_from(code, self._memory, offset)
                value = old & ~(bits[1] << bits[0]) | (value & bits[1]) << bits[0]
            value &= (1 << 8 * struct.calcsize(code)) - 1
        struct.pack_into(code, self._memory, offset, value)


class Uctypes(StandIn):
    _title = "uctypes"
    LITTLE_ENDIAN, BIG_ENDIAN, NATIVE = LITTLE_ENDIAN, BIG_ENDIAN, NATIVE
    BF_POS, BF_LEN, PTR, ARRAY = _BF_POS, _BF_LEN, _PTR, _ARRAY

    def __init__(self) -> None:
        for number, name in enumerate(_TYPES.split()):
            setattr(self, name, number - 16 * (number > 7) << _TYPE_SHIFT)
        for alias, name in _ALIASES.items():
            setattr(self, alias, getattr(self, name))
        self._buffers: dict[int, Any] = {}  # by address
        self._free_address = _FIRST_ADDRESS

    def addressof(self, obj: Any) -> int:
        for address, buffer in self._buffers.items():
            if buffer is obj:
                return address
        address = self._free_address
        self._free_address += memoryview(obj).nbytes // 16 * 16 + 16
        self._buffers[address] = obj
        return address

    def bytearray_at(self, addr: int, size: int) -> memoryview:
        for address, buffer in self._buffers.items():
            memory = memoryview(buffer).cast("B")
            if 0 <= addr - address <= len(memory) - size:
                return memory[addr - address :][: size or None]
        raise NotImplementedError(not_modelled("the memory at 0x%08x" % addr))

    def bytes_at(self, addr: int, size: int) -> bytes:
        return bytes(self.bytearray_at(addr, size)[:size])

    def struct(self, addr: int, descriptor: Any, layout_type: int = NATIVE) -> _View:
        size = _extent(descriptor, LITTLE_ENDIAN)[0]
        return _View(self.bytearray_at(addr, size), descriptor, layout_type)

    def sizeof(self, struct: Any, layout_type: int = NATIVE) -> int:
        if isinstance(struct, _View):
            return _extent(struct._descriptor, struct._layout)[0]
        return len(struct) if isinstance(struct, memoryview) else _extent(struct, layout_type)[0]
