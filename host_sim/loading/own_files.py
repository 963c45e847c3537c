"""Serves a program's source to MicroPython, changed so that no loop can hold time up."""

import gc
import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

MOUNT_POINT = "/own-code"
_LINES_PER_COLLECTION = 32
_CLOSE = 4  # a request to `ioctl`
_pc_open = open


def giving_way(lines: "Iterable[str]") -> "Iterator[str]":
    """With a call to the clock in each `while`'s test and as a `for` begins. See `Clock.spin`."""
    quotes = 0
    viper_indent = -1  # in such a function, loops are too fast to count
    for number, line in enumerate(lines):
        if number % _LINES_PER_COLLECTION == 0:  # or our litter scatters the compiler's data
            gc.collect()
        code = line.lstrip()
        indent = len(line) - len(code)
        if code and code[0] != "#" and not quotes % 2:
            if indent <= viper_indent and code[:4] != "def " and code[0] not in "@)":
                viper_indent = -1
            if code.startswith("@micropython.native"):  # it changes only the speed
                line = "\n"
            elif code.startswith("@micropython.viper"):
                viper_indent = indent
            elif code[:6] in ("while ", "while(", "while\t") and viper_indent < 0:
                if ":=" not in code.split("(")[0]:
                    line = line.replace("while", "while __spin__() and", 1)
            elif code[:4] == "for " and ":" in code and viper_indent < 0:
                start = " in range(" if " in range(" in code.split(":")[0] else " in "  # no object
                if start + "*" not in code:
                    line = line.replace(start, start + "__spin__() and ", 1)
        quotes += line.count('"""') + line.count("'''")
        yield line[1:] if line[0] == "\ufeff" else line


class _Source(io.IOBase):
    """It holds one line at a time. A board does not keep the whole text in its heap either."""

    def __init__(self, path: str) -> None:
        self._file = _pc_open(path)
        self._lines = giving_way(self._file)
        self._rest = memoryview(b"")

    def readinto(self, buffer: bytearray) -> int:
        """MicroPython takes a buffer that is not full for the file's end."""
        while len(self._rest) < len(buffer) and (line := next(self._lines, "")):
            self._rest = memoryview(bytes(self._rest) + line.encode())
        count = min(len(buffer), len(self._rest))
        buffer[:count], self._rest = self._rest[:count], self._rest[count:]
        return count

    def ioctl(self, request: int, argument: int) -> int:
        if request == _CLOSE:
            self._file.close()
        return 0


class OwnFiles:
    """A filesystem for `import`. The PC's own lies behind MOUNT_POINT + "/"."""

    def mount(self, read_only: bool, make: bool) -> None:
        """There is nothing to set up."""

    def stat(self, path: str) -> "Any":
        return tuple(os.stat(path[1:]))  # in a browser, it is a class of its own

    def open(self, path: str, mode: str) -> "Any":
        return _pc_open(path[1:], mode) if path.endswith(".mpy") else _Source(path[1:])
