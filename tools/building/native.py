"""Compiles the functions that a press waits for a second time, to an RP2's own instructions.

They go into one file of a plain build, which puts them in the place of their bytecode on a board
that can load it.
"""

import ast
import json
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from host_sim.errors import InputError
from tools.building.compiler import compile_source
from tools.building.linking.simplify import simplified
from tools.building.linking.unit_writer import source_of
from tools.building.native_functions import NATIVE_FUNCTIONS, VIPER_FUNCTIONS
from tools.building.sources import Sources, imported_module, is_firmware
from tools.building.viper import NotForViperError, as_viper

NATIVE_FILE = "firmware/system/native_code.mpy"
RP2_ARCHITECTURE = "armv6m"  # which the RP2350's Arm cores run too
CHECKSUMS = Path(__file__).with_name("native_checksums.json")
_REPLACE = Path(__file__).parent.parent / "on_board" / "replace.py"


class _Globals:
    """The top-level names of the firmware, for functions that leave their module."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.tree = cache(sources.tree)
        self.imports: dict[tuple[str, str], str] = {}

    def spelling(self, module: str, name: str) -> ast.expr | None:
        """A constant's value, or a name of its own for anything else. None if it is built in."""
        for node in self.tree(module).body:
            if isinstance(node, ast.ImportFrom):
                home = imported_module(node, self._sources.paths[module])
                for alias in node.names:
                    if (alias.asname or alias.name) == name:
                        if is_firmware(home):
                            return self.spelling(home, alias.name)
                        return self.imported(home, alias.name)
            elif name in _names_set_by(node):
                value = getattr(node, "value", None)
                if isinstance(value, ast.Call) and ast.unparse(value.func) == "const":
                    return self._worked_out(module, value.args[0])
                return self.imported(module, name)
        return None

    def _worked_out(self, module: str, value: ast.expr) -> ast.expr:
        text = ast.unparse(_Writer(self, module, set()).visit(ast.parse(ast.unparse(value))))
        return ast.parse(repr(eval(text, {"__builtins__": {}})), mode="eval").body

    def imported(self, module: str, name: str) -> ast.expr:
        is_taken = name in self.imports.values()
        own = f"{name}_{len(self.imports)}" if is_taken else name
        return ast.Name(self.imports.setdefault((module, name), own), ast.Load())


def _names_set_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Import):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {each.id for each in names if isinstance(each.ctx, ast.Store)}


class _Writer(ast.NodeTransformer):
    def __init__(self, names: _Globals, module: str, local: set[str]) -> None:
        self._names, self._module, self._local = names, module, local

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return (
            node if node.id in self._local else self._names.spelling(self._module, node.id) or node
        )

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.value = node.value and self.visit(node.value)  # its annotation names no value
        return node


def _can_leave(function: ast.FunctionDef) -> bool:
    """Whether it means the same outside its class and module, and as native code."""
    stays = ast.Global, ast.Yield, ast.YieldFrom, ast.Import, ast.ImportFrom
    return not function.decorator_list and not any(
        isinstance(node, stays)
        or (isinstance(node, ast.Name) and node.id == "super")
        or (isinstance(node, ast.Raise) and not node.exc)
        for node in ast.walk(function)
    )


def _functions(
    sources: Sources, table: dict[str, str]
) -> Iterator[tuple[str, str, ast.FunctionDef]]:
    """Module, class and function. One that has been renamed or rewritten is passed over."""
    for place, names in table.items():
        module, _, owner = place.rpartition(".")
        for node in sources.tree(module).body if module in sources.paths else ():
            for item in node.body if isinstance(node, ast.ClassDef) and node.name == owner else ():
                is_chosen = isinstance(item, ast.FunctionDef) and item.name in names.split()
                if isinstance(item, ast.FunctionDef) and is_chosen and _can_leave(item):
                    yield module, owner, item


def checksums(sources: Sources) -> dict[str, int]:
    """Of the text of each listed method."""
    found = {}
    for table in VIPER_FUNCTIONS, NATIVE_FUNCTIONS:
        for module, owner, function in _functions(sources, table):
            lines = sources.texts[sources.paths[module]].splitlines()
            text = b"\n".join(lines[function.lineno - 1 : function.end_lineno])
            found[f"{owner}.{function.name}"] = zlib.crc32(text)
    return dict(sorted(found.items()))


def edited_methods(sources: Sources) -> list[str]:
    """These stay bytecode, which does all that the simulator does, and shows in tracebacks."""
    vetted = json.loads(CHECKSUMS.read_text("utf-8"))
    return [name for name, checksum in checksums(sources).items() if vetted.get(name) != checksum]


def _keywords_given(texts: Iterable[bytes]) -> set[tuple[str, str | None]]:
    """Each method's name with each keyword that a call gives it. None stands for `**`."""
    nodes = (node for text in texts for node in ast.walk(ast.parse(text)))
    return {
        (node.func.attr, keyword.arg)
        for node in nodes
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
        for keyword in node.keywords
    }


def _as_native(function: ast.FunctionDef) -> str:
    return "@micropython.native\n" + source_of(simplified(ast.Module([function], [])).body[0])


def native_source(sources: Sources, program: tuple[bytes, ...] = ()) -> str:
    names = _Globals(sources)
    edited, lines = edited_methods(sources), []
    keywords = _keywords_given((*sources.texts.values(), *program))
    for table, emit in (VIPER_FUNCTIONS, as_viper), (NATIVE_FUNCTIONS, _as_native):
        for module, owner, function in _functions(sources, table):
            if f"{owner}.{function.name}" in edited:
                continue
            local = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
            if emit is as_viper and any((function.name, n) in keywords for n in (*local, None)):
                continue  # viper takes no keywords
            local.update(*map(_names_set_by, function.body))
            writer = _Writer(names, module, local)
            function.body = [writer.visit(statement) for statement in function.body]
            function.args.defaults = [writer.visit(value) for value in function.args.defaults]
            method, function.name = function.name, "function"
            with suppress(NotForViperError):
                lines.append(emit(function))
                file = module.replace(".", "/") + ".mpy"
                home = ast.unparse(names.imported(module, owner))
                lines.append(f"replace({home}, {method!r}, function, {file!r})")
    imports = [f"from {home} import {name} as {own}" for (home, name), own in names.imports.items()]
    return "\n".join([_REPLACE.read_text("utf-8"), *imports, *lines, ""])


@lru_cache(maxsize=4)
def native_file(
    sources: Sources, architecture: str = RP2_ARCHITECTURE, program: tuple[bytes, ...] = ()
) -> dict[str, bytes]:
    """Nothing, if it does not compile. `program` has the user's own files, if there are any."""
    try:
        source = native_source(sources, program)
        return {NATIVE_FILE: compile_source(source, "native", False, architecture)}
    except InputError as error:
        print(f"The build has no machine code, and is slower. {error}", file=sys.stderr)
        return {}
