"""Runs firmware modules on CPython, with a board's imports and nothing more.

Each boot gets its own fresh modules, so several simulators can exist at once.
"""

import builtins
import importlib.util
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, NoReturn

from host_sim.hardware.clock import Clock, Halt, PowerCut
from host_sim.loading.own_code import ADVICE, compile_own_code, loop_range, machine_code
from host_sim.loading.search_path import program_folders
from host_sim.stand_ins.identity import sys_facts
from host_sim.stand_ins.library import UNMODELLED_MODULES, ProgramExit, describe, library
from host_sim.stand_ins.modules import with_old_names
from host_sim.stand_ins.unmodelled import (
    Module,
    StandIn,
    check_imported_names,
    no_such_module,
    not_modelled,
    refuse_unmodelled_module,
)


def root_folder() -> Path:
    """The folder that holds firmware/: the checkout, or where the package is installed."""
    return Path(__file__).resolve().parents[2]


def startup_file(name: str) -> Path:
    """boot.py, main.py or launch.py. A wheel keeps them out of the top level."""
    packaged = root_folder() / "host_sim" / "startup" / name
    return packaged if packaged.exists() else root_folder() / name


@lru_cache(maxsize=512)
def _compiled(path: Path) -> CodeType:
    return compile(path.read_bytes(), path, "exec")


def _no_input(prompt: str = "") -> NoReturn:
    raise NotImplementedError(not_modelled("input()"))


class CPythonLoader:
    heap = 232 * 1024  # what `gc.mem_free()` says; what a program uses is not counted
    architecture = "armv6m"  # for which mpy-cross judges a program
    program_exit: type[BaseException] = ProgramExit

    def __init__(
        self,
        board_modules: dict[str, Any],
        open_file: Callable[..., Any],
        console: Callable[[str], object],
    ) -> None:
        self.modules: dict[str, Any] = {}
        self.program_names: dict[str, Any] = {}  # the globals of `run_program`
        self.on_import: Callable[[str], None] = lambda name: None
        self.after_import: Callable[[], None] = lambda: None
        self._main = ""
        port = "stm32" if "pyb" in board_modules else "rp2"
        self._built_in = with_old_names(
            library(self.modules, console, lambda: self.heap, port) | board_modules
        )
        self._built_in["io"].open = open_file
        vars(self._built_in["sys"]).update(sys_facts(board_modules["os"].uname()))

        def print_to_console(
            *values: object, sep: str = " ", end: str = "\n", file: Any = None
        ) -> None:
            (file.write if file else console)(sep.join(map(str, values)) + end)

        self._builtins = dict(
            vars(builtins),
            __import__=self._import,
            open=open_file,
            print=print_to_console,
            input=_no_input,
            const=lambda value: value,  # MicroPython's compiler knows it without an import
            SystemExit=ProgramExit,
        )
        self._built_in["builtins"] = Module("builtins", {})
        self._built_in["builtins"].__dict__ = self._builtins

    def run_startup_file(self, name: str) -> None:
        self.run_file(startup_file(name))

    def run_program(self, path: str, clock: Clock) -> None:
        """Run any file as main.py, with `program_names`. See `program_folders` for its imports."""
        self.prepare_program(path, clock)
        self._execute(self._own_code(Path(path)), "__main__")

    def prepare_program(self, path: str, clock: Clock) -> None:
        """From now on, `load` finds its modules."""
        self._main = path
        self._built_in["micropython"].schedule = clock.schedule
        self._builtins.update(
            __spin__=clock.spin,
            __unwinding__=(Halt, PowerCut, KeyboardInterrupt),
            __machine_code__=machine_code,
            __loop_range__=loop_range,
        )

    def run_script(self, path: str, names: dict[str, Any]) -> None:
        """MicroPython's `execfile`, for a file of the PC."""
        names["__file__"] = path
        exec(self._own_code(Path(path)), names)

    def own_path(self, names: dict[str, Any]) -> str:
        """On the PC, of the module with these globals. It is "" unless that is the program's."""
        is_ours = names.get("__name__", "").split(".")[0] == "firmware"
        return "" if is_ours or not self._main else str(names.get("__file__", ""))

    def offer(self, name: str, function: Callable[..., object]) -> None:
        """As a built-in."""
        self._builtins[name] = function

    def run_file(self, path: Path, name: str = "__main__") -> ModuleType:
        return self._execute(_compiled(path), name)

    def load(self, name: str) -> Any:
        if name in self.modules:
            return self.modules[name]
        if name in self._built_in:
            return self._built_in[name]
        parent, _, child = name.rpartition(".")
        package = self.load(parent) if parent else None
        if name in self.modules:  # its package has put it there
            return self.modules[name]
        self.on_import(name)
        path = self._find(name)
        compiled = _compiled if name.split(".")[0] == "firmware" else self._own_code
        if path.is_dir():
            first = path / "__init__.py"
            module = self._execute(compiled(first) if first.exists() else "", name, path)
        else:
            module = self._execute(compiled(path), name)
        module = self.modules.get(name, module)  # it may have put another object in its place
        if package is not None:
            setattr(package, child, module)
        self.after_import()
        return module

    def describe(self, error: BaseException) -> str:
        return describe(error)

    def enter(self) -> None:
        """Nothing outside this loader has to change for its board to run."""

    def leave(self) -> None:
        """See `enter`."""

    def close(self) -> None:
        """Nothing outside this loader has been changed."""

    def _find(self, name: str) -> Path:
        parts, compiled = name.split("."), None
        folders = program_folders(self._main, self._built_in["sys"].path) if self._main else []
        for folder in [root_folder()] if parts[0] == "firmware" else folders:
            path = Path(f"{folder}/{'/'.join(parts)}")  # a board takes "/apps/pong" too
            if path.is_dir():
                return path
            if path.with_suffix(".py").is_file():
                return path.with_suffix(".py")
            if path.with_suffix(".mpy").is_file():  # one of our drivers may stand in for it
                compiled = path.with_suffix(".mpy")
        if compiled:
            raise ImportError(
                f"CPython cannot run {compiled}: put its source beside it, or {ADVICE}"
            )
        refuse_unmodelled_module(name, self._built_in, " ".join(UNMODELLED_MODULES))
        raise no_such_module(name)

    def _own_code(self, path: Path) -> CodeType:
        return compile_own_code(path, self.architecture)

    def _execute(self, code: CodeType | str, name: str, folder: Path | None = None) -> ModuleType:
        module = self.modules[name] = ModuleType(name)
        vars(module)["__builtins__"] = self._builtins
        if isinstance(code, CodeType):
            module.__file__ = code.co_filename
        if name == "__main__":
            vars(module).update(self.program_names)
            self.program_names = vars(module) if self._main else {}
        if folder:
            module.__path__ = [str(folder)]
        try:
            exec(code, vars(module))
        except Exception:
            self.modules.pop(name, None)
            raise
        return module

    def _import(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> Any:
        if level and globals:
            importer = globals["__name__"]
            package = importer if "__path__" in globals else importer.rpartition(".")[0]
            if level > len(package.split(".")) or not package:
                raise ImportError("can't perform relative import")
            name = importlib.util.resolve_name("." * level + name, package)
        module = self.load(name)
        if not fromlist:
            return self.load(name.split(".")[0])
        check_imported_names(module, fromlist)
        if "*" in fromlist and isinstance(module, StandIn):  # its functions are methods
            return SimpleNamespace(**{item: getattr(module, item) for item in dir(module)
                                      if item[0] != "_"})  # fmt: skip
        for item in fromlist:
            if item != "*" and hasattr(module, "__path__") and not hasattr(module, item):
                self.load(f"{name}.{item}")
        return module
