"""Runs firmware modules on CPython, with a board's imports and nothing more.

Each boot gets its own fresh modules, so several simulators can exist at once.
"""

import builtins
import importlib.util
import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, NoReturn

from host_sim.hardware.clock import Clock, Halt, PowerCut
from host_sim.loading.own_code import compile_own_code
from host_sim.stand_ins.library import UNMODELLED_MODULES, ProgramExit, library
from host_sim.stand_ins.modules import with_old_names
from host_sim.stand_ins.unmodelled import (
    StandIn,
    check_imported_names,
    not_modelled,
    refuse_unmodelled_module,
)


def root_folder() -> Path:
    """The folder that holds firmware/: the checkout, or where the package is installed."""
    return Path(__file__).resolve().parents[2]


def startup_file(name: str) -> Path:
    """boot.py or main.py. A wheel keeps them out of the top level."""
    packaged = root_folder() / "host_sim" / "startup" / name
    return packaged if packaged.exists() else root_folder() / name


@lru_cache(maxsize=512)
def _compiled(path: Path) -> CodeType:
    return compile(path.read_bytes(), path, "exec")


def _no_input(prompt: str = "") -> NoReturn:
    raise NotImplementedError(not_modelled("input()"))


class CPythonLoader:
    heap = 232 * 1024  # what `gc.mem_free()` says; what a program uses is not counted
    program_exit: type[BaseException] = ProgramExit

    def __init__(
        self,
        board_modules: dict[str, Any],
        open_file: Callable[..., Any],
        console: Callable[[str], object],
    ) -> None:
        self.modules: dict[str, Any] = {}
        self._program_folders: list[Path] = []
        port = "stm32" if "pyb" in board_modules else "rp2"
        self._built_in = with_old_names(
            library(self.modules, console, lambda: self.heap, port) | board_modules
        )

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

    def run_startup_file(self, name: str) -> None:
        self.run_file(startup_file(name))

    def run_program(self, path: str, clock: Clock) -> None:
        """Run any file as main.py. It imports from its own folder, and from lib/ in that."""

        def schedule(function: Callable[[Any], object], argument: object) -> None:
            if not clock.interrupt(function, argument):
                raise RuntimeError("schedule queue full")

        self._program_folders = [Path(path).parent, Path(path).parent / "lib"]
        self._built_in["micropython"].schedule = schedule
        self._builtins.update(
            __spin__=clock.spin,
            __unwinding__=(Halt, PowerCut, KeyboardInterrupt),
            # The compiler of a board takes @micropython.native without an import.
            micropython=SimpleNamespace(native=self._built_in["micropython"].native),
        )
        self._execute(compile_own_code(Path(path)), "__main__")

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
        path = self._find(name)
        compiled = _compiled if name.split(".")[0] == "firmware" else compile_own_code
        if path.is_dir():
            first = path / "__init__.py"
            module = self._execute(compiled(first) if first.exists() else "", name, path)
        else:
            module = self._execute(compiled(path), name)
        module = self.modules.get(name, module)  # it may have put another object in its place
        if package is not None:
            setattr(package, child, module)
        return module

    def describe(self, error: BaseException) -> str:
        """The traceback, without the simulator's own frames."""
        report = traceback.TracebackException.from_exception(error)
        own_folder = Path(__file__).parent.parent
        part: traceback.TracebackException | None = report
        while part:
            part.stack[:] = [
                frame for frame in part.stack if own_folder not in Path(frame.filename).parents
            ]
            part = part.__cause__ or part.__context__
        return "".join(report.format())

    def enter(self) -> None:
        """Nothing outside this loader has to change for its board to run."""

    def leave(self) -> None:
        """See `enter`."""

    def close(self) -> None:
        """Nothing outside this loader has been changed."""

    def _find(self, name: str) -> Path:
        parts = name.split(".")
        for folder in [root_folder()] if parts[0] == "firmware" else self._program_folders:
            path = folder.joinpath(*parts)
            if path.is_dir():
                return path
            if path.with_suffix(".py").is_file():
                return path.with_suffix(".py")
            if path.with_suffix(".mpy").is_file():
                raise ImportError(f"the simulator needs the source of {path}.mpy beside it")
        refuse_unmodelled_module(name, self._built_in)
        if name in UNMODELLED_MODULES:
            raise ImportError(not_modelled(f"the module '{name}'"))
        raise ImportError(f"no module named '{name}'")

    def _execute(self, code: CodeType | str, name: str, folder: Path | None = None) -> ModuleType:
        module = self.modules[name] = ModuleType(name)
        vars(module)["__builtins__"] = self._builtins
        if isinstance(code, CodeType):
            module.__file__ = code.co_filename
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
