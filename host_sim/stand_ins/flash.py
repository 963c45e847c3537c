"""The board's filesystem: `open` and `os` as the firmware sees them."""

import io
import os

from host_sim.boards import BoardFacts
from host_sim.circuit import Circuit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ENOENT, _ENOSPC, _EROFS = 2, 28, 30
_pc_open = open


class _Writer:
    """Like littlefs, it puts a file in place when it is closed."""

    def __init__(self, flash: "Flash", name: str) -> None:
        self._flash = flash
        self._name = name
        self._data = b""

    def write(self, data: "bytes | str") -> int:
        if self._flash.full:
            raise OSError(_ENOSPC, "ENOSPC")
        self._data += data.encode() if isinstance(data, str) else bytes(data)
        return len(data)

    def close(self) -> None:
        self._flash.writes += 1
        self._flash.put(self._name, self._data)

    def __enter__(self) -> "_Writer":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if error is None:
            self.close()


class Flash:
    """Files in a folder of the PC, or in memory if there is none. It has no subfolders."""

    def __init__(self, folder: "str | None" = None) -> None:
        self.folder = folder
        self.in_memory: dict[str, bytes] = {}  # these hide the folder's files of the same name
        self.writes = 0
        self.full = False
        self.read_only = False

    def power_on(self, circuit: Circuit, board_modules: "dict[str, Any]") -> None:
        """Files need nothing of the chip."""

    def get(self, name: str) -> bytes:
        if name in self.in_memory:
            return self.in_memory[name]
        if self.folder is None:
            raise OSError(_ENOENT, "ENOENT")
        with _pc_open(self.folder + "/" + name, "rb") as file:
            return file.read(1 << 21)  # no board holds more

    def put(self, name: str, data: bytes) -> None:
        if self.folder is None:
            self.in_memory[name] = data
        else:
            with _pc_open(self.folder + "/" + name, "wb") as file:
                file.write(data)

    def open(self, name: str, mode: str = "r") -> "Any":
        if "/" in name or "\\" in name:
            raise OSError(_ENOENT, "ENOENT")
        if "r" in mode:
            data = self.get(name)
            return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())
        if self.read_only:
            raise OSError(_EROFS, "EROFS")
        writer = _Writer(self, name)
        if "a" in mode and self.exists(name):
            writer.write(self.get(name))
        return writer

    def exists(self, name: str) -> bool:
        try:
            self.get(name)
        except OSError:
            return False
        return True

    def remove(self, name: str) -> None:
        self.get(name)
        if self.in_memory.pop(name, None) is None:
            os.remove("%s/%s" % (self.folder, name))


class Uname:
    def __init__(self, board: BoardFacts, version: "tuple[int, int]") -> None:
        self.sysname = "rp2" if board.port == "rp2" else "pyboard"
        self.release = "%d.%d.0" % version
        self.machine = board.machine


class Os:
    def __init__(self, flash: Flash, board: BoardFacts, version: "tuple[int, int]") -> None:
        self._flash = flash
        self._uname = Uname(board, version)
        self.remove = flash.remove

    def uname(self) -> Uname:
        return self._uname

    def stat(self, name: str) -> "tuple[int, ...]":
        return (0x8000, 0, 0, 0, 0, 0, len(self._flash.get(name)), 0, 0, 0)

    def sync(self) -> None:
        """Closed files are in place already."""
