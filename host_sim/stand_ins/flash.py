"""The board's filesystem: `open` and `os` as the firmware sees them."""

import io
import os

from host_sim.hardware.boards import BoardFacts
from host_sim.hardware.circuit import Circuit
from host_sim.hardware.clock import Halt
from host_sim.stand_ins.flash_contents import ENOENT, FlashContents

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.stand_ins.stm32_flash import Stm32Flash

_ENOSPC, _EROFS = 28, 30


class _Writer:
    """Like littlefs, it puts a file in place when it is closed."""

    def __init__(self, flash: "Flash", name: str, data: bytes) -> None:
        self._flash = flash
        self._name = name
        self._data = data
        self._in_place = bool(data)
        self._position = self._reserved = 0

    def seek(self, position: int) -> int:
        self._position = position
        self._reserved = max(self._reserved, position)
        return position

    def write(self, data: "bytes | str") -> int:
        if self._flash.full:
            raise OSError(_ENOSPC, "ENOSPC")
        new = data.encode() if isinstance(data, str) else bytes(data)
        start = self._position
        self._position += len(new)
        if start == len(self._data):
            self._data += new
        else:
            self._data = (self._data + bytes(start))[:start] + new + self._data[self._position :]
        return len(data)

    def flush(self) -> None:
        """Nothing shows before the file is closed."""

    def close(self) -> None:
        self._flash.writes += 1
        if self._flash.stm32:
            try:
                self._flash.stm32.write(self._name, len(self._data), self._in_place, self._reserved)
            except Halt:  # closing the simulator is no power cut
                self._flash.put(self._name, self._data)
                raise
        self._flash.put(self._name, self._data)

    def __enter__(self) -> "_Writer":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if error is None:
            self.close()


class Flash(FlashContents):
    """Opens and removes files as a board does, with its failures and its delays."""

    def __init__(self, folder: "str | None" = None) -> None:
        super().__init__(folder)
        self.full = False
        self.read_only = False
        self.stm32: Stm32Flash | None = None

    def power_on(self, circuit: Circuit, board_modules: "dict[str, Any]") -> None:
        self.stm32 = None
        if circuit.board.port == "stm32":
            # Only now: on Unix MicroPython the simulator shares the firmware's heap.
            from host_sim.stand_ins import stm32_flash

            self.stm32 = stm32_flash.Stm32Flash(self, circuit, board_modules)

    def open(self, name: str, mode: str = "r") -> "Any":
        if "/" in name or "\\" in name:
            raise OSError(ENOENT, "ENOENT")
        if self.stm32:
            self.stm32.note(name)
        if "r" in mode and "+" not in mode:
            data = (self.stm32 and self.stm32.stale.get(name)) or self.get(name)
            return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())
        if self.read_only:
            raise OSError(_EROFS, "EROFS")
        kept = self.get(name) if "r" in mode or ("a" in mode and self.exists(name)) else b""
        writer = _Writer(self, name, kept)
        if "a" in mode:
            writer.seek(len(kept))
        return writer

    def remove(self, name: str) -> None:
        self.get(name)
        if self.read_only:
            raise OSError(_EROFS, "EROFS")
        if self.stm32:
            self.stm32.remove(name)
        if self.in_memory.pop(name, None) is None:
            os.remove("%s/%s" % (self.folder, name))


class Uname:
    def __init__(self, board: BoardFacts, version: "tuple[int, int]") -> None:
        self.sysname = "pyboard" if board.port == "stm32" else board.port
        self.release = "%d.%d.0" % version
        self.machine = board.machine


class Os:
    def __init__(self, flash: Flash, board: BoardFacts, version: "tuple[int, int]") -> None:
        self._flash = flash
        self._board = board
        self._uname = Uname(board, version)
        self.remove = flash.remove

    def uname(self) -> Uname:
        return self._uname

    def getcwd(self) -> str:
        return "/flash" if self._board.port == "stm32" else "/"

    def statvfs(self, path: str) -> "tuple[int, ...]":
        """Only an STM32 counts what its files take."""
        size, stm32 = self._board.cluster, self._flash.stm32
        blocks = self._board.room // size
        free = 0 if self._flash.full else len(stm32.free_blocks()) if stm32 else blocks
        return (size, size, blocks, free, free, 0, 0, 0, 0, 255)

    def stat(self, name: str) -> "tuple[int, ...]":
        if self._flash.stm32:
            self._flash.stm32.note(name)
        return (0x8000, 0, 0, 0, 0, 0, len(self._flash.get(name)), 0, 0, 0)

    def sync(self) -> None:
        """Closed files are in place already."""
