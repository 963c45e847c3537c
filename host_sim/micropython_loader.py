"""Runs the firmware on Unix MicroPython, which finds it through sys.path."""

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _forget_firmware() -> None:
    for name in list(sys.modules):
        if name.split(".")[0] == "firmware":
            del sys.modules[name]


class MicroPythonLoader:
    """`framebuf`, `gc` and the rest are the real ones here. One runs at a time."""

    folder = "."  # holds boot.py, main.py and firmware/, as source or as built

    def __init__(
        self,
        board_modules: "dict[str, Any]",
        open_file: "Callable[..., Any]",
        console: "Callable[[str], object]",
    ) -> None:
        self.modules: dict[str, Any] = sys.modules
        self._replaced = list(board_modules)
        self._open, self._print, self._import = open, print, __import__
        self._path = list(sys.path)
        _forget_firmware()
        sys.path[:] = [self.folder]
        for name in ("mount", "umount"):  # a packed build mounts its archive
            setattr(board_modules["os"], name, getattr(os, name))
        for module in board_modules.values():
            for name in dir(module):  # older releases import attributes, but not methods
                if name[0] != "_":
                    setattr(module, name, getattr(module, name))
        sys.modules.update(board_modules)

        def open_on_board(name: str, mode: str = "r") -> "Any":
            return (self._open if name.startswith(self.folder) else open_file)(name, mode)

        def print_to_console(*values: object) -> None:
            console(" ".join([str(value) for value in values]) + "\n")

        self._set_builtins(open_on_board, print_to_console)

    def run_startup_file(self, name: str) -> None:
        with self._open(self.folder + "/" + name) as file:
            code = compile(file.read(), name, "exec")
        exec(code, {"__name__": "__main__"})

    def load(self, name: str) -> "Any":
        return __import__(name, None, None, ("*",))

    def close(self) -> None:
        for name in self._replaced:
            del sys.modules[name]
        _forget_firmware()
        sys.path[:] = self._path
        self._set_builtins(self._open, self._print)

    def _set_builtins(self, open_file: object, print_values: object) -> None:
        for name, value in (
            ("open", open_file),
            ("print", print_values),
            ("__import__", self._import),
        ):
            setattr(builtins, name, value)
