"""`uctypes` on MicroPython: the real one, kept away from the rest of the PC's memory."""

import uctypes  # type: ignore[import-not-found]

from host_sim.stand_ins.unmodelled import Module, names_in, not_modelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class GuardedUctypes(Module):
    def __init__(self) -> None:
        names = names_in(uctypes)
        for name in ("addressof", "bytearray_at", "bytes_at", "struct"):
            del names[name]
        super().__init__("uctypes", names)
        self._sizes: dict[int, int] = {}  # of the buffers whose addresses a program knows

    def addressof(self, obj: "Any") -> int:
        address: int = uctypes.addressof(obj)
        view = memoryview(obj)
        self._sizes[address] = len(view) * len(bytes(view[:1]))
        return address

    def bytearray_at(self, addr: int, size: int) -> "Any":
        for address, known_size in self._sizes.items():
            if 0 <= addr - address <= known_size - size:
                return uctypes.bytearray_at(addr, size)
        raise NotImplementedError(not_modelled("the memory at 0x%08x" % addr))

    def bytes_at(self, addr: int, size: int) -> bytes:
        return bytes(self.bytearray_at(addr, size))

    def struct(self, addr: int, descriptor: "Any", layout_type: int = uctypes.NATIVE) -> "Any":
        self.bytearray_at(addr, uctypes.sizeof(descriptor, uctypes.LITTLE_ENDIAN))
        return uctypes.struct(addr, descriptor, layout_type)
