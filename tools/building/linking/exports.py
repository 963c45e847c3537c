"""What code outside the linked modules takes from them, and under which names."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from tools.building.linking.kept_names import words_of
from tools.building.linking.symbols import Resolver, home_of, is_ours, own_name
from tools.building.program import ProgramFile
from tools.building.sources import fault, is_firmware

_HOME = Path(__file__).parents[3]
# Our own programs that look into a running game. The names that they use stay as they are.
_ONLOOKERS = (
    "host_sim/scripting/probe.py",
    "tools/bench/on_unix.py",
    "tools/bench/rig.py",
    "tools/on_board/heap_tour.py",
    "tools/on_board/whole_frame.py",
    "tools/on_board/wiring_test.py",
)
_LOOK_UPS = ("attr", ".find", "._module_with")  # their functions that take a name as text


@dataclass
class Export:
    """A module as the outside imports it."""

    module: str
    symbols: dict[str, str] = field(default_factory=dict)  # by the name that the outside uses
    asked_by: str = ""  # the file and line


@cache
def onlookers_words() -> set[str]:
    words = set()
    for node in (
        n for path in _ONLOOKERS for n in ast.walk(ast.parse((_HOME / path).read_bytes()))
    ):
        if isinstance(node, ast.Attribute):
            words.add(node.attr)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(_LOOK_UPS):
            words |= words_of(each for each in node.args if isinstance(each, ast.Constant))
    return words


def wiring_test() -> ProgramFile:
    """`tetris check` runs it on a flashed board."""
    return ProgramFile("wiring_test.py", _ONLOOKERS[-1], (_HOME / _ONLOOKERS[-1]).read_bytes())


def public_symbols(resolver: Resolver, module: str, also: Iterable[str] = ()) -> dict[str, str]:
    """All that the module itself defines, and `also` these, if it has them."""
    names = resolver.names_of(module)
    own = [name for name in names if names[name] == f"{module}:{name}" and name[0] != "_"]
    wanted = [name for name in names if name in (*own, *also) and name != "TYPE_CHECKING"]
    found = {name: resolver.lookup(module, name) or "" for name in wanted}
    return {name: s for name, s in found.items() if s and (own_name(s) or not is_ours(s))}


def exports_for(resolver: Resolver, files: Iterable[ProgramFile]) -> dict[str, Export]:
    """By the module name that the files use, which may be an old one."""
    exports: dict[str, Export] = {}

    def add(name: str, file: ProgramFile, node: ast.AST) -> Export:
        module = resolver.find(name, file.shown_as, node)
        asked_by = f"{file.shown_as}, line {vars(node)['lineno']}"
        return exports.setdefault(name, Export(module, {}, asked_by))

    def add_whole(name: str, file: ProgramFile, node: ast.AST, words: Iterable[str]) -> None:
        if name != "firmware":
            export = add(name, file, node)
            export.symbols |= public_symbols(resolver, export.module, words)
            _check_unchanged(file, node, name, export)

    for file in files:
        words = words_of([file.tree()])
        for node, name, taken, guarded in file.imports():
            if not is_firmware(name) or (guarded and not resolver.sources.find(name)):
                continue
            module = resolver.find(name, file.shown_as, node)
            if taken in ([], ["*"]):
                add_whole(name, file, node, resolver.names_of(module) if taken else words)
                continue
            for item in taken:
                symbol = resolver.lookup(module, item)
                if symbol is None and not guarded:
                    raise fault(file.shown_as, node, f"{name} has no {item}")
                if symbol and is_ours(symbol) and not own_name(symbol):
                    if resolver.sources.find(f"{name}.{item}") != home_of(symbol):
                        raise fault(file.shown_as, node, f"import {home_of(symbol)} itself")
                    add_whole(f"{name}.{item}", file, node, words)
                elif symbol and name == "firmware":
                    raise fault(file.shown_as, node, f"move {item} out of firmware/__init__.py")
                elif symbol:
                    add(name, file, node).symbols[item] = symbol
    return exports


def _check_unchanged(file: ProgramFile, statement: ast.AST, name: str, export: Export) -> None:
    """The outside gets copies of a module's names, so setting one would not reach the module."""
    aliases = [node for node in ast.walk(statement) if isinstance(node, ast.alias)]
    last = name.rpartition(".")[2]
    spellings = {name, *(a.asname or a.name for a in aliases if a.name in (name, last))}
    for node in ast.walk(file.tree()):
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            if ast.unparse(node.value) in spellings:
                advice = f"on this board only a function of {export.module} can set {node.attr}"
                raise fault(file.shown_as, node, advice)
