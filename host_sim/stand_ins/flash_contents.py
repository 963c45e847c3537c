"""What a board's flash holds. flash.py and stm32_flash.py both work on it."""

import os

from host_sim.stand_ins.error_numbers import os_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

ENOENT = 2
_pc_open = open


def size_of(path: str) -> "int | None":
    try:
        return os.stat(path)[6]
    except OSError:
        return None


class FlashContents:
    """Files in a folder of the PC, or in memory if there is none."""

    def __init__(self, folder: "str | None" = None) -> None:
        self.folder = folder
        self.in_memory: dict[str, bytes] = {}  # these hide the folder's files of the same name
        self.beside = ""  # holds a program's data: it can be read, as if it had been copied
        self.removed: set[str] = set()  # of those
        self.writes = 0
        # The rest concerns only an STM32.
        self.erases = 0
        self.code_bytes = 0  # taken by files that are not here
        self.before_word: Callable[[], None] = lambda: None  # is programmed; it may cut the power
        self.cached_at_reset: list[str] = []  # for a soft reset, with these files' sector in RAM

    def get(self, name: str) -> bytes:
        if name in self.in_memory:
            return self.in_memory[name]
        for folder in (self.folder, name not in self.removed and self.beside):
            size = size_of("%s/%s" % (folder, name)) if folder else None
            if size is not None:
                with _pc_open("%s/%s" % (folder, name), "rb") as file:
                    return file.read(min(size, 1 << 21))  # no board holds more
        raise os_error(ENOENT)

    def put(self, name: str, data: bytes) -> None:
        if self.folder is None:
            self.in_memory[name] = data
        else:
            path = self.folder
            for folder in name.split("/")[:-1]:
                path += "/" + folder
                if size_of(path) is None:
                    os.mkdir(path)
            with _pc_open(self.folder + "/" + name, "wb") as file:
                file.write(data)

    def patch(self, name: str, start: int, data: bytes) -> None:
        if name in self.in_memory:
            old = self.in_memory[name]
            self.in_memory[name] = old[:start] + data + old[start + len(data) :]
        else:
            with _pc_open("%s/%s" % (self.folder, name), "r+b") as file:
                file.seek(start)
                file.write(data)

    def exists(self, name: str) -> bool:
        try:
            self.get(name)
        except OSError:
            return False
        return True
