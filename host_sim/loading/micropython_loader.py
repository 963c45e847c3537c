"""Runs the firmware on MicroPython, for Unix or in a browser, which finds it through sys.path."""

import builtins
import io
import os
import sys

from host_sim.hardware.clock import Clock
from host_sim.stand_ins.modules import with_old_names
from host_sim.stand_ins.unmodelled import check_imported_names, refuse_unmodelled_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_BUILT_INS = ("open", "print", "__import__")


def _giving_way(source: str) -> str:
    """The source, with a call to the clock in the test of each `while`. See `Clock.spin`."""
    lines = source.split("\n")
    quotes = 0
    for index, line in enumerate(lines):
        code = line.lstrip()
        if code[:6] in ("while ", "while(") and ":=" not in code and not quotes % 2:
            lines[index] = line.replace("while", "while __spin__() and", 1)
        quotes += line.count('"""') + line.count("'''")
    return "\n".join(lines)


class MicroPythonLoader:
    """`framebuf`, `gc` and the rest are the real ones here.

    The interpreter has one `sys.modules`, so a board has it from `enter` to `leave`.
    """

    folder = "."  # holds boot.py, main.py and firmware/, as source or as built
    program_exit = SystemExit

    def __init__(
        self,
        board_modules: "dict[str, Any]",
        open_file: "Callable[..., Any]",
        console: "Callable[[str], object]",
    ) -> None:
        self._open, pc_import = open, __import__
        for name in ("mount", "umount"):  # a packed build mounts its archive
            setattr(board_modules["os"], name, getattr(os, name))
        for module in board_modules.values():
            # Older releases import attributes, but not methods. dir() of the module itself would
            # try its __getattr__ with every name that the interpreter knows.
            for name in dir(type(module)):
                if name[0] != "_":
                    setattr(module, name, getattr(module, name))

        def open_on_board(name: str, mode: str = "r") -> "Any":
            return (self._open if name.startswith(self.folder) else open_file)(name, mode)

        def print_to_console(
            *values: object, sep: str = " ", end: str = "\n", file: "Any" = None
        ) -> None:
            (file.write if file else console)(sep.join([str(value) for value in values]) + end)

        def import_on_board(name: str, *more: "Any") -> "Any":
            refuse_unmodelled_module(name, board_modules)
            module = pc_import(name, *more)
            check_imported_names(module, more[2] if len(more) > 2 else None)
            return module

        # What is not in the interpreter just now: the board's before `enter`, and then the PC's.
        self._modules = {
            name: module for name, module in sys.modules.items() if name.split(".")[0] != "firmware"
        }
        self._modules.update(with_old_names(board_modules))
        self._path = [self.folder]
        self._built_ins: list[Any] = [open_on_board, print_to_console, import_on_board]
        self._entered = False
        self.program_names: dict[str, Any] = {}  # the globals of `run_program`
        self.enter()

    @property
    def modules(self) -> "dict[str, Any]":
        return sys.modules if self._entered else self._modules

    def run_startup_file(self, name: str) -> None:
        with self._open(self.folder + "/" + name) as file:
            code = compile(file.read(), name, "exec")
        exec(code, {"__name__": "__main__"})

    def run_program(self, path: str, clock: Clock) -> None:
        """Run any file as main.py. It imports from its own folder, and from lib/ in that."""
        folder = path.rpartition("/")[0] or "."
        for name in list(sys.modules):  # the program may have modules of these names
            if name.split(".")[0] in ("tests", "tools"):
                del sys.modules[name]
        sys.path.extend([folder, folder + "/lib"])
        with self._open(path) as file:
            code = compile(_giving_way(file.read()), path, "exec")
        self.program_names = {"__name__": "__main__", "__file__": path, "__spin__": clock.spin}
        exec(code, self.program_names)

    def load(self, name: str) -> "Any":
        return __import__(name, None, None, ("*",))

    def describe(self, error: BaseException) -> str:
        """The traceback, without the simulator's own frames."""
        stream = io.StringIO()
        sys.print_exception(error, stream)  # type: ignore[attr-defined]
        lines = stream.getvalue().split("\n")
        return "\n".join([line for line in lines if "host_sim/" not in line])

    def enter(self) -> None:
        if not self._entered:
            self._swap()

    def leave(self) -> None:
        if self._entered:
            self._swap()

    def close(self) -> None:
        self.leave()

    def _swap(self) -> None:
        self._entered = not self._entered
        modules, path = dict(sys.modules), list(sys.path)
        built_ins = [open, print, __import__]  # `builtins.open` would not see a replacement
        sys.modules.clear()
        sys.modules.update(self._modules)
        sys.path[:] = self._path
        for index, name in enumerate(_BUILT_INS):
            setattr(builtins, name, self._built_ins[index])
        self._modules, self._path, self._built_ins = modules, path, built_ins
