"""Runs the firmware on MicroPython, for Unix or in a browser, which finds it through sys.path."""

import builtins
import io
import os
import sys

import micropython  # type: ignore[import-not-found]

from host_sim.hardware.clock import Clock
from host_sim.loading.own_files import MOUNT_POINT, OwnFiles
from host_sim.loading.search_path import program_folders
from host_sim.stand_ins.identity import sys_facts
from host_sim.stand_ins.modules import with_old_names
from host_sim.stand_ins.unmodelled import (
    Module,
    check_imported_names,
    names_in,
    no_such_module,
    not_modelled,
    refuse_unmodelled_module,
    why_missing,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_BUILT_INS = ("open", "print", "input", "__import__", "__spin__")
_ONLY_ON_THE_PC = ("ffi", "js", "jsffi", "termios")
_NO_EMITTER = "invalid micropython decorator"


builtins.__spin__ = None  # type: ignore[attr-defined]


def _no_input(prompt: object = "") -> str:
    raise NotImplementedError(not_modelled("input()"))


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

        def open_on_board(name: str, mode: str = "r", encoding: str = "utf-8") -> "Any":
            is_code = name.startswith(self.folder + "/firmware/")
            return (self._open if is_code else open_file)(name, mode)

        def print_to_console(
            *values: object, sep: str = " ", end: str = "\n", file: "Any" = None
        ) -> None:
            (file.write if file else console)(sep.join(map(str, values)) + end)

        def import_on_board(name: str, *more: "Any") -> "Any":
            is_relative = len(more) > 3 and more[3]
            if not (is_relative or name in sys.modules):
                self._prepare_import(name)
            try:
                module = pc_import(name, *more)
            except ImportError as error:
                if str(error) == "no module named '%s'" % name:
                    raise no_such_module(name) from None
                raise
            self.after_import()
            check_imported_names(module, more[2] if len(more) > 2 else None)
            return module

        # What is not in the interpreter just now: the board's before `enter`, and then the PC's.
        self._modules = {
            name: module for name, module in sys.modules.items() if name.split(".")[0] != "firmware"
        }
        self._modules.update(with_old_names(board_modules))
        self._path = [self.folder]
        self._built_ins: list[Any] = [
            open_on_board,
            print_to_console,
            _no_input,
            import_on_board,
            None,
        ]
        self._board_modules, self._console, self._main = board_modules, console, ""
        self.on_import: Callable[[str], None] = lambda name: None
        self.after_import: Callable[[], None] = lambda: None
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
        """Run any file as main.py, with `program_names`. See `program_folders` for its imports."""
        for name in list(sys.modules):  # the program may have modules of these names
            if name.split(".")[0] in ("tests", "tools"):
                del sys.modules[name]
        try:
            os.mount(OwnFiles(), MOUNT_POINT)  # type: ignore[attr-defined]
        except OSError:  # an earlier boot has
            pass
        self._main, self._firmware_path = path, list(sys.path)
        self._sys = self._sys_of_board()
        scheduling = dict(names_in(micropython), schedule=clock.schedule)
        own = {"sys": self._sys, "micropython": Module("micropython", scheduling)}
        own["io"] = Module("io", dict(names_in(io), open=open))  # the real one's is the PC's
        sys.modules.update(with_old_names(own))
        builtins.__spin__ = clock.spin  # type: ignore[attr-defined]
        self.program_names["__name__"] = "__main__"
        self.run_script(path, self.program_names)

    def run_script(self, path: str, names: "dict[str, Any]") -> None:
        """`execfile`, for a file of the PC."""
        names["__file__"] = path
        builtins.execfile(MOUNT_POINT + "/" + path, names)  # type: ignore[attr-defined]

    def own_path(self, names: "dict[str, Any]") -> str:
        """On the PC, of the module with these globals. It is "" unless that is the program's."""
        path: str = names.get("__file__", "")
        is_own = names is self.program_names or path.startswith(MOUNT_POINT)
        return path.replace(MOUNT_POINT + "/", "") if is_own and path[-4:] != ".mpy" else ""

    def offer(self, name: str, function: "Callable[..., object]") -> None:
        """As a built-in of main.py."""
        self.program_names[name] = function

    def load(self, name: str) -> "Any":
        return __import__(name, None, None, ("*",))

    def describe(self, error: BaseException) -> str:
        """The traceback, without the simulator's own frames."""
        stream = io.StringIO()
        sys.print_exception(error, stream)  # type: ignore[attr-defined]
        text = stream.getvalue().replace(MOUNT_POINT + "/", "")
        lines = [line for line in text.split("\n") if "host_sim/" not in line]
        return "\n".join(lines).replace(str(error) + "\n", self._explained(error) + "\n")

    def enter(self) -> None:
        if not self._entered:
            self._swap()

    def leave(self) -> None:
        if self._entered:
            self._swap()

    def close(self) -> None:
        self.leave()

    def _explained(self, error: BaseException) -> str:
        """For the errors that the interpreter raises by itself, where a board would not."""
        text = str(error)
        if text == _NO_EMITTER:
            return not_modelled("this kind of machine code")
        if isinstance(error, AttributeError) and text.startswith("type object '"):
            _, owner, _, name, _ = text.split("'")
            for module in self._board_modules.values():
                if hasattr(getattr(module, owner, None), "_unmodelled"):
                    return why_missing(getattr(module, owner), name)
        return text

    def _sys_of_board(self) -> "Any":
        def write(text: str) -> int:
            self._console(text)
            return len(text)

        def print_exception(error: BaseException, file: "Any" = None) -> None:
            (file.write if file else write)(self.describe(error))

        output = Module("io.FileIO", {"write": write}, "buffer flush")
        names = sys_facts(self._board_modules["os"].uname())
        names.update(modules=sys.modules, exit=sys.exit, print_exception=print_exception)
        return Module("sys", dict(names, stdout=output, stderr=output), "ps1 ps2 stdin")

    def _prepare_import(self, name: str) -> None:
        refuse_unmodelled_module(name, self._board_modules)
        if self._main:
            if name in _ONLY_ON_THE_PC:
                raise no_such_module(name)
            if name == "vfs":
                raise ImportError(not_modelled("the module 'vfs'"))
            self.on_import(name)
            folders = program_folders(self._main, self._sys.path)
            own = [MOUNT_POINT + "/" + folder for folder in folders]
            sys.path[:] = self._firmware_path if name.split(".")[0] == "firmware" else own

    def _swap(self) -> None:
        self._entered = not self._entered
        modules, path = dict(sys.modules), list(sys.path)
        # `builtins.open` would not see a replacement.
        built_ins = [open, print, input, __import__, __spin__]  # type: ignore[name-defined]  # noqa: F821
        sys.modules.clear()
        sys.modules.update(self._modules)
        sys.path[:] = self._path
        for index, name in enumerate(_BUILT_INS):
            setattr(builtins, name, self._built_ins[index])
        self._modules, self._path, self._built_ins = modules, path, built_ins
