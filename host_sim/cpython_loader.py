"""Runs firmware modules on CPython, with a board's imports and nothing more.

Each boot gets its own fresh modules, so several simulators can exist at once.
"""

import builtins
import gc
import importlib
import json
import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, TextIO

from host_sim.stand_ins import framebuf

# Modules that stock MicroPython has too, and the names in them that it shares with CPython.
_SHARED = {
    "array": "array",
    "binascii": "crc32 hexlify unhexlify a2b_base64 b2a_base64",
    "collections": "deque namedtuple OrderedDict",
    "errno": "EIO ENODEV ENOENT ETIMEDOUT EPERM EINVAL EEXIST ENOMEM errorcode",
    "hashlib": "sha256",
    "io": "BytesIO StringIO",
    "math": "ceil cos e exp fabs floor log pi pow sin sqrt tan",
    "random": "choice getrandbits randint random randrange seed uniform",
    "struct": "calcsize pack pack_into unpack unpack_from",
}


def root_folder() -> Path:
    """The folder that holds firmware/: the checkout, or where the package is installed."""
    return Path(__file__).resolve().parent.parent


def startup_file(name: str) -> Path:
    """boot.py or main.py. A wheel keeps them out of the top level."""
    packaged = root_folder() / "host_sim" / "startup" / name
    return packaged if packaged.exists() else root_folder() / name


@lru_cache(maxsize=512)
def _compiled(path: Path) -> CodeType:
    return compile(path.read_bytes(), path, "exec")


def _print_exception(error: BaseException, file: TextIO) -> None:
    traceback.print_exception(error, file=file)


class CPythonLoader:
    heap = 232 * 1024  # what `gc.mem_free()` says; what a program uses is not counted

    def __init__(
        self,
        board_modules: dict[str, Any],
        open_file: Callable[..., Any],
        console: Callable[[str], object],
    ) -> None:
        self.modules: dict[str, Any] = {}
        self._built_in: dict[str, Any] = {
            name: SimpleNamespace(
                **{item: getattr(importlib.import_module(name), item) for item in items.split()}
            )
            for name, items in _SHARED.items()
        }
        self._built_in.update(
            board_modules,
            framebuf=framebuf,
            json=SimpleNamespace(
                dumps=json.dumps, dump=json.dump, loads=json.loads, load=json.load
            ),
            gc=SimpleNamespace(
                collect=lambda: gc.collect(0),
                threshold=lambda byte_count: None,
                mem_free=lambda: self.heap,
            ),
            micropython=SimpleNamespace(const=lambda value: value),
            sys=SimpleNamespace(modules=self.modules, print_exception=_print_exception),
        )

        def print_to_console(*values: object, sep: str = " ", end: str = "\n") -> None:
            console(sep.join(map(str, values)) + end)

        self._builtins = dict(
            vars(builtins), __import__=self._import, open=open_file, print=print_to_console
        )

    def run_startup_file(self, name: str) -> None:
        self.run_file(startup_file(name))

    def run_file(self, path: Path, name: str = "__main__") -> ModuleType:
        module = self.modules[name] = ModuleType(name)
        vars(module)["__builtins__"] = self._builtins
        try:
            exec(_compiled(path), vars(module))
        except Exception:
            del self.modules[name]
            raise
        return module

    def load(self, name: str) -> Any:
        if name in self.modules:
            return self.modules[name]
        if name in self._built_in:
            return self._built_in[name]
        path = root_folder().joinpath(*name.split("."))
        path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        if name.split(".")[0] != "firmware" or not path.exists():
            raise ImportError(f"no module named '{name}'")
        parent, _, child = name.rpartition(".")
        package = self.load(parent) if parent else None
        module = self.run_file(path, name)
        if path.name == "__init__.py":
            module.__path__ = [str(path.parent)]
        if package:
            setattr(package, child, module)
        return module

    def close(self) -> None:
        """Nothing outside this loader has been changed."""

    def _import(
        self,
        name: str,
        globals: object = None,
        locals: object = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> Any:
        module = self.load(name)
        for item in fromlist or ():
            if item != "*" and not hasattr(module, item):
                self.load(f"{name}.{item}")
        return module if fromlist else self.load(name.split(".")[0])
