"""The program that a board starts: main.py or a user's file, and the modules beside it."""

import ast
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from host_sim.errors import InputError
from host_sim.loading.search_path import DRIVERS, in_filesystem
from host_sim.pc_files import read_source
from tools.building.built_in_names import ATTRIBUTES, OTHER_MODULES
from tools.building.outline import outline_of
from tools.building.scopes import defined_names
from tools.building.sources import (
    TOO_DEEP,
    Sources,
    fault,
    imported_module,
    is_firmware,
    parse_text,
    with_packages,
)

MAIN = "main.py"
_DATA_NAME = re.compile(r"(\w[\w .-]{0,60}/){0,8}\w[\w .-]{0,60}\.\w{1,8}", re.ASCII)
_DATA_LIMIT_KIB = 4096  # more than any of the boards has


@dataclass(frozen=True)
class ProgramFile:
    path: str  # on the board
    shown_as: str  # in messages
    text: bytes

    def tree(self) -> ast.Module:
        """Only mpy-cross judges its syntax, since it takes some that CPython does not."""
        try:
            return parse_text(self.text, self.shown_as)
        except InputError:
            return outline_of(self.text.decode())

    def module(self) -> str:
        return self.path[:-3].removesuffix("/__init__").replace("/", ".")

    def imports(self) -> Iterator[tuple[ast.stmt, str, list[str], bool]]:
        """Each import that may run: its module, the names that it takes, and if it may fail."""
        try:
            yield from self._imports(self.tree(), False)
        except RecursionError:
            raise InputError(f"{self.shown_as} {TOO_DEEP}") from None

    def _imports(
        self, node: ast.AST, guarded: bool
    ) -> Iterator[tuple[ast.stmt, str, list[str], bool]]:
        match node:
            case ast.Import(names=aliases):
                yield from ((node, alias.name, [], guarded) for alias in aliases)
            case ast.ImportFrom(names=aliases):
                yield node, imported_module(node, self.path), [a.name for a in aliases], guarded
            case ast.Call(func=ast.Name(id="__import__"), args=[ast.Constant(value=str(name)), *_]):
                yield ast.copy_location(ast.Pass(), node), name, [], guarded
        is_unrun = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
        for child in vars(node)["orelse"] if is_unrun else ast.iter_child_nodes(node):
            is_tried = isinstance(node, ast.Try) and child in node.body and bool(node.handlers)
            yield from self._imports(child, guarded or is_tried)


Program = tuple[ProgramFile, ...]  # main.py is the last


def _read(file: Path, path: str) -> ProgramFile:
    return ProgramFile(path, str(file), read_source(file))


def _find(folders: list[Path], module: str) -> tuple[Path, str] | None:
    """Its file, and its path on the board, where all lie at the top."""
    stem = module.replace(".", "/")
    places = ((each, path) for each in folders for path in (f"{stem}/__init__.py", f"{stem}.py"))
    return next(((each / path, path) for each, path in places if (each / path).is_file()), None)


def _is_built_in(module: str) -> bool:
    return any(name in (*ATTRIBUTES, *OTHER_MODULES) for name in (module, module.removeprefix("u")))


def read_program(main: Path, sources: Sources) -> Program:
    """With all that it imports, found as in the simulator. Raise for an import that has to fail."""
    folders = [main.parent, main.parent / "lib", Path(DRIVERS)]
    files = {MAIN: _read(main, MAIN)}
    waiting = [files[MAIN]]
    while waiting:
        file = waiting.pop()
        for node, module, names, guarded in file.imports():
            package = module.partition(".")[0]
            if not module:
                raise fault(file.shown_as, node, "only a package can import with a leading dot")
            if is_firmware(module):
                if not guarded and not sources.find(module):
                    raise fault(file.shown_as, node, f"there is no module {module}")
                continue
            wanted = [*with_packages(module), *(f"{module}.{name}" for name in names)]
            found = filter(None, (_find(folders, name) for name in wanted))
            paths = {path: place for place, path in found}
            if paths and (package in ("main", "boot") or not "".join(paths).isascii()):
                raise fault(file.shown_as, node, f"a board cannot import {module}; rename it")
            if not paths and not guarded and package in sys.stdlib_module_names:
                if not _is_built_in(package):
                    raise fault(file.shown_as, node, f"MicroPython has no module {package}")
            for path in paths:
                if path not in files:
                    files[path] = _read(paths[path], path)
                    waiting.append(files[path])
    return tuple(reversed(files.values()))


def data_files(main: Path, program: Program) -> dict[str, bytes]:
    """The files beside a program whose names stand in its source, such as pictures."""
    nodes = (node for file in program for node in ast.walk(file.tree()))
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    files = {}
    for path in sorted({in_filesystem(text) for text in texts if isinstance(text, str)}):
        if _DATA_NAME.fullmatch(path) and path not in (MAIN, "boot.py"):
            if (file := main.parent / path).is_file():
                if file.stat().st_size > _DATA_LIMIT_KIB * 1024:
                    raise InputError(f"{file} is larger than the limit of {_DATA_LIMIT_KIB} KiB")
                files[path] = file.read_bytes()
    return files


def check_imported_names(file: ProgramFile, sources: Sources) -> None:
    for node, name, taken, guarded in file.imports():
        if (module := sources.find(name)) and not guarded:
            tree = sources.tree(module)
            has = {*defined_names(tree.body), "*"}
            for item in taken if not has & {"__getattr__"} and not _has_star(tree) else ():
                if item not in has and not sources.find(f"{name}.{item}"):
                    raise fault(file.shown_as, node, f"{name} has no {item}")


def _has_star(tree: ast.Module) -> bool:
    return any(type(node) is ast.alias and node.name == "*" for node in ast.walk(tree))
