"""The board's filesystem: `open` and `os` as the firmware sees them."""

import io
import os
import sys

from host_sim.hardware.boards import BoardFacts
from host_sim.hardware.circuit import Circuit
from host_sim.hardware.clock import Halt
from host_sim.loading.search_path import in_filesystem
from host_sim.stand_ins.error_numbers import os_error
from host_sim.stand_ins.flash_contents import ENOENT, FlashContents, size_of
from host_sim.stand_ins.unmodelled import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from host_sim.stand_ins.stm32_flash import Stm32Flash

_EISDIR, _ENOSPC, _EROFS = 21, 28, 30
_FOLDER, _FILE = 0x4000, 0x8000

if TYPE_CHECKING or sys.implementation.name != "micropython":

    class _Stream:
        """CPython's own base class would close a file at some later time, on another boot."""
else:
    _Stream = io.IOBase  # or `json.dump` would refuse it


class _Writer(_Stream, StandIn):
    """Like littlefs, it puts a file in place when it is flushed or closed."""

    _title = "io.FileIO"
    _unmodelled = "read readinto readline readlines tell"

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
            raise os_error(_ENOSPC)
        new = data.encode() if isinstance(data, str) else bytes(data)
        start = self._position
        self._position += len(new)
        if start == len(self._data):
            self._data += new
        else:
            self._data = (self._data + bytes(start))[:start] + new + self._data[self._position :]
        return len(data)

    def flush(self) -> None:
        if not self._flash.stm32:  # whose erases are counted when the file is closed
            self._flash.put(self._name, self._data)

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
        self.working_folder = ""
        self.last_missing = ""  # the last file that could not be opened for reading
        self.stm32: Stm32Flash | None = None

    def power_on(self, circuit: Circuit, board_modules: "dict[str, Any]") -> None:
        self.stm32, self.working_folder = None, ""
        if circuit.board.port == "stm32":
            # Only now: on Unix MicroPython the simulator shares the firmware's heap.
            from host_sim.stand_ins import stm32_flash

            self.stm32 = stm32_flash.Stm32Flash(self, circuit, board_modules)

    def name_of(self, path: str) -> str:
        """From the top."""
        if "\\" in path or ".." in path.split("/"):
            raise os_error(ENOENT)
        return in_filesystem(path if path[:1] == "/" else self.working_folder + "/" + path)

    def change_folder(self, path: str) -> None:
        self.names_in(path)
        self.working_folder = self.name_of(path)

    def open(self, name: str, mode: str = "r", encoding: str = "utf-8") -> "Any":
        name = self.name_of(name)
        if self.is_folder(name):
            raise os_error(_EISDIR)
        if self.stm32:
            self.stm32.note(name)
        if "r" in mode and "+" not in mode:
            try:
                data = (self.stm32 and self.stm32.stale.get(name)) or self.get(name)
            except OSError:
                self.last_missing = name
                raise
            return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())
        if self.read_only:
            raise os_error(_EROFS)
        if "/" in name:
            self.names_in("/" + name.rsplit("/", 1)[0])  # the folder has to exist
        kept = self.get(name) if "r" in mode or ("a" in mode and self.exists(name)) else b""
        writer = _Writer(self, name, kept)
        if "a" in mode:
            writer.seek(len(kept))
        return writer

    def remove(self, name: str) -> None:
        name = self.name_of(name)
        self.get(name)
        if self.read_only:
            raise os_error(_EROFS)
        if self.stm32:
            self.stm32.remove(name)
        self.removed.add(name)
        if self.in_memory.pop(name, None) is None and self.exists(name):
            os.remove("%s/%s" % (self.folder, name))

    def is_folder(self, name: str) -> bool:
        try:
            return not name or bool(self.beside and os.stat(self.beside + name)[0] & _FOLDER)
        except OSError:
            return False

    def names_in(self, path: str) -> "list[str]":
        inside = self.name_of(path)
        if not self.is_folder(inside):  # only a program brings folders
            raise os_error(ENOENT)
        start = inside and inside + "/"
        names = os.listdir(self.beside + inside) if self.beside else []
        names = [name for name in names if start + name not in self.removed]
        names += [name[len(start) :] for name in self.in_memory if name.startswith(start)]
        if self.folder and size_of(self.folder + "/" + inside) is not None:
            names += os.listdir(self.folder + "/" + inside)
        return sorted({name.split("/")[0] for name in names if name[0] != "."})


class Uname:
    def __init__(self, board: BoardFacts, version: "tuple[int, int]") -> None:
        self.sysname = "pyboard" if board.port == "stm32" else board.port
        self.nodename = self.sysname
        self.release = "%d.%d.0" % version
        self.version = "v" + self.release
        self.machine = board.machine

    def __getitem__(self, index: "Any") -> "Any":
        return (self.sysname, self.nodename, self.release, self.version, self.machine)[index]

    def __repr__(self) -> str:
        return "(sysname=%r, nodename=%r, release=%r, version=%r, machine=%r)" % self[:]


class Os:
    def __init__(self, flash: Flash, board: BoardFacts, version: "tuple[int, int]") -> None:
        self._flash = flash
        self._board = board
        self._uname = Uname(board, version)
        self.remove = self.unlink = flash.remove
        self.chdir = flash.change_folder

    def uname(self) -> Uname:
        return self._uname

    def getcwd(self) -> str:
        top, folder = "/flash" * (self._board.port == "stm32"), self._flash.working_folder
        return top + "/" + folder if folder else top or "/"

    def statvfs(self, path: str) -> "tuple[int, ...]":
        """Only an STM32 counts what its files take."""
        size, stm32 = self._board.cluster, self._flash.stm32
        blocks = self._board.room // size
        free = 0 if self._flash.full else len(stm32.free_blocks()) if stm32 else blocks
        return (size, size, blocks, free, free, 0, 0, 0, 0, 255)

    def listdir(self, path: str = "") -> "list[str]":
        return self._flash.names_in(path)

    def ilistdir(self, path: str = "") -> "Iterator[tuple[str, int, int, int]]":
        for name in self.listdir(path):
            facts = self.stat(path + "/" + name if path else name)
            yield name, facts[0], 0, facts[6]

    def rename(self, old: str, new: str) -> None:
        data = self._flash.get(self._flash.name_of(old))
        if self._flash.name_of(old) != self._flash.name_of(new):
            with self._flash.open(new, "wb") as file:
                file.write(data)
            self.remove(old)

    def stat(self, name: str) -> "tuple[int, ...]":
        name = self._flash.name_of(name)
        if self._flash.stm32:
            self._flash.stm32.note(name)
        if self._flash.is_folder(name):
            return (_FOLDER, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        return (_FILE, 0, 0, 0, 0, 0, len(self._flash.get(name)), 0, 0, 0)

    def sync(self) -> None:
        """Closed files are in place already."""
