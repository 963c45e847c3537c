"""Finds the source of a program: its first file, and all that this imports."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from host_sim.errors import InputError
from host_sim.litter import paths_in
from host_sim.loading.outline import outline_of
from host_sim.loading.search_path import DRIVERS, in_filesystem
from host_sim.loading.source_text import TOO_DEEP, imported_module, parse_text, with_packages
from host_sim.pc_files import read_source

MAIN = "main.py"
# Behind a launcher, the first program's main.py has this name, and the others have folders in here.
FIRST, PROGRAMS = "launched_first.py", "programs"


def _text_of(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _sum_of(node: ast.expr) -> str:
    """As in "rock-" + str(size) + ".pbm"."""
    parts = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        parts.append(node.right)
        node = node.left
    return "".join(_text_of(part) or "{}" for part in [node, *reversed(parts)])


@dataclass(frozen=True)
class ProgramFile:
    path: str  # on the board
    shown_as: str  # in messages
    text: bytes
    is_script: bool = False  # it is run by its path, so a board needs its source

    def tree(self) -> ast.Module:
        """Only mpy-cross judges its syntax, since it takes some that CPython does not."""
        try:
            return parse_text(self.text, self.shown_as)
        except InputError:
            return outline_of(self.text.decode())

    def texts(self) -> set[str]:
        """All that stands in quotes. The gaps of an f-string, or of a sum, become {}."""
        texts, pieces = set(), set()
        for node in ast.walk(self.tree()):  # which comes to an f-string before its pieces
            if isinstance(node, ast.JoinedStr):
                pieces.update(node.values)
                texts.add("".join(_text_of(piece) or "{}" for piece in node.values))
            elif isinstance(node, ast.BinOp):
                texts.add(_sum_of(node))
            elif node not in pieces:
                texts.add(_text_of(node))
        return texts - {""}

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


def find_module(folder: Path, module: str, names: list[str]) -> dict[str, Path]:
    """The files that `from module import names` runs, by their paths on the board."""
    found: dict[str, Path] = {}
    if module and module.partition(".")[0] != "firmware":
        for name in (*with_packages(module), *(f"{module}.{name}" for name in names)):
            stem = name.replace(".", "/")
            places = [
                (path, place / path)
                for place in (folder, folder / "lib", Path(DRIVERS))
                for path in (f"{stem}/__init__.py", f"{stem}.py")
            ]
            found.update([(path, file) for path, file in places if file.is_file()][:1])
    return found


def _listed_modules(file: ProgramFile, folder: Path) -> list[tuple[str, list[str]]]:
    """A menu may list a folder of games, and import the chosen one by its name."""
    if b"listdir" not in file.text or not re.search(rb"__import__|exec", file.text):
        return []
    names = sorted(filter(str.isidentifier, map(in_filesystem, file.texts())))
    sources = [path for name in names for path in paths_in(folder, f"{name}/**/*.py")]
    return [(".".join(path.relative_to(folder).with_suffix("").parts), []) for path in sources]


def modules_of(main: Path) -> Program:
    """On a board they all lie at the top, also those from lib/."""
    files = {MAIN: ProgramFile(MAIN, str(main), read_source(main), is_script=True)}
    waiting = [files[MAIN]]
    while waiting:
        importer = waiting.pop()
        imports = [(module, names) for _, module, names, _ in importer.imports()]
        for module, names in imports + _listed_modules(importer, main.parent):
            for path, file in find_module(main.parent, module, names).items():
                if path not in files:
                    files[path] = ProgramFile(path, str(file), read_source(file))
                    waiting.append(files[path])
    return tuple(reversed(files.values()))


def is_launcher(main: Path) -> bool:
    return main.name == MAIN and (main.parent / FIRST).is_file()


def scripts_of(main: Path) -> list[Path]:
    """The first file of each program: `main` is the last, after those that it launches."""
    if not is_launcher(main):
        return [main]
    return [*sorted(main.parent.glob(f"{PROGRAMS}/*/{MAIN}")), main.parent / FIRST, main]


def all_sources(main: Path) -> Program:
    """Its modules, and those of the programs that it launches."""
    files = []
    for script in scripts_of(main):
        place = script.relative_to(main.parent)
        for file in modules_of(script):
            name = script.name if file.is_script and script != main else file.path
            files.append(replace(file, path=(place.parent / name).as_posix()))
    return tuple(files)
