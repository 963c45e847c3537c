"""The part of MicroPython's library that CPython can supply, cut down to what a board has."""

import gc
import importlib
import traceback
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn, TextIO

from host_sim.stand_ins import framebuf
from host_sim.stand_ins.unmodelled import Module

# Modules that stock MicroPython has too, and the names in them that it shares with CPython.
_SHARED = {
    "array": "array",
    "binascii": "crc32 hexlify unhexlify a2b_base64 b2a_base64",
    "collections": "deque namedtuple OrderedDict",
    "hashlib": "sha256",
    "heapq": "heapify heappop heappush",
    "io": "BytesIO StringIO",
    "json": "dump dumps load loads",
    "math": "acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees e erf erfc exp "
    "expm1 fabs factorial floor fmod frexp gamma inf isclose isfinite isinf isnan ldexp lgamma "
    "log log10 log2 modf nan pi pow radians sin sinh sqrt tan tanh tau trunc",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
}
_UNMODELLED_NAMES = {
    "errno": "E*",
    "hashlib": "md5 sha1",
    "io": "IOBase",
    "micropython": "RingIO asm_* heap_* kbd_intr opt_level qstr_info stack_use viper",
    "sys": "ps1 ps2 stdin",
}
UNMODELLED_MODULES = ("cmath", "cryptolib", "deflate", "platform", "vfs")


class ProgramExit(SystemExit):
    """The SystemExit that a program sees, so that it is not taken for the simulator's own."""


class LibraryModule(Module):
    def __init__(self, title: str, names: dict[str, Any]) -> None:
        super().__init__(title, names, _UNMODELLED_NAMES.get(title, ""))


def describe(error: BaseException) -> str:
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


def _collect() -> None:
    gc.collect(0)


def _exit(status: object = None) -> NoReturn:
    raise ProgramExit(status)


def library(
    modules: dict[str, Any], console: Callable[[str], object], heap: Callable[[], int], port: str
) -> dict[str, Any]:
    """A fresh set of the modules, for one boot."""

    def write(text: str) -> int:
        console(text)
        return len(text)

    output: Any = Module("io.FileIO", {"write": write}, "buffer flush")

    def print_exception(error: BaseException, file: TextIO = output) -> None:
        file.write(describe(error))

    contents = {
        name: {item: getattr(importlib.import_module(name), item) for item in items.split()}
        for name, items in _SHARED.items()
    }
    contents["gc"] = {
        "collect": _collect,
        "threshold": lambda byte_count=None: -1 if byte_count is None else None,
        "isenabled": lambda: True,
        "mem_alloc": lambda: 0,
        "enable": lambda: None,
        "disable": lambda: None,
        "mem_free": heap,
    }
    contents["micropython"] = {
        "const": lambda value: value,
        "native": lambda function: function,
        "mem_info": lambda verbose=0: console(f"GC: total: {heap()}, used: 0, free: {heap()}\n"),
        "alloc_emergency_exception_buf": lambda byte_count: None,
    }
    contents["sys"] = {
        "modules": modules,
        "print_exception": print_exception,
        "exit": _exit,
        "stdout": output,
        "stderr": output,
        "platform": "pyboard" if port == "stm32" else port,
        "implementation": SimpleNamespace(name="micropython"),
    }
    return {name: LibraryModule(name, names) for name, names in contents.items()} | {
        "framebuf": framebuf
    }
