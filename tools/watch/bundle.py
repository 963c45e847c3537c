"""Joins the files of the board's half into one small module, and writes the programs that load it.

A board keeps every name on its heap for good. So constants are written in, `log.items` becomes one
global, and our own names become the short ones that a linked build has anyway.
"""

import ast
from base64 import b64encode
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from host_sim.simulator import load_firmware
from tools.board.board_link import on_board_source
from tools.building.compiler import compile_source
from tools.building.linking.short_names import short_names
from tools.building.linking.simplify import simplified
from tools.building.scopes import defined_names

WATCHING = "_watching"  # its name at the board's REPL
_ENTRY = ("watcher", "watching")  # which loader.py asks for
_PACKAGE = "tools.on_board.watch"
_PIECE_BYTES = 1500

Symbol = tuple[str, str]  # a file and one of its names. For an argument, "" and its place


class _Bundle:
    def __init__(self, choices: Mapping[str, Any], left_out: Collection[str]) -> None:
        self._choices = choices
        self._done = set(left_out)
        free = short_names(("_",))
        self.names: dict[Symbol, str] = defaultdict(lambda: next(free), {_ENTRY: _ENTRY[1]})
        self.constants: dict[Symbol, Any] = {}
        self.body: list[ast.stmt] = []

    def add(self, file: str) -> None:
        """After the files that it imports."""
        if file in self._done:
            return
        self._done.add(file)
        own, others = [], set()
        for statement in simplified(ast.parse(on_board_source(f"watch/{file}"))).body:
            match statement:
                case ast.ImportFrom(module=str(module), names=aliases) if "." in module:
                    others |= self._import(file, module, [alias.name for alias in aliases])
                case ast.Assign(
                    targets=[ast.Name(id=name)], value=ast.Constant() | ast.UnaryOp() as value
                ) if name.isupper():
                    self.constants[file, name] = self._choices.get(name, ast.literal_eval(value))
                case _:
                    own.append(statement)
        tree = ast.Module(own, [])
        self.body += _Flattener(self, file, others, tree).visit(tree).body

    def _import(self, file: str, module: str, names: list[str]) -> set[str]:
        """Either whole files, which it returns, or constants."""
        if module == _PACKAGE:
            for name in names:
                self.add(name)
            return set(names)
        if module.startswith(_PACKAGE):
            self.add(other := module.rpartition(".")[2])
            self.constants |= {(file, name): self.constants[other, name] for name in names}
        else:
            self.constants |= {(file, name): getattr(load_firmware(module), name) for name in names}
        return set()


class _Flattener(ast.NodeTransformer):
    def __init__(self, bundle: _Bundle, file: str, others: set[str], tree: ast.Module) -> None:
        self._bundle = bundle
        self._file = file
        self._others = others
        self._top_level = tree.body
        self._own = set(defined_names(tree.body)) - set(_imported_names(tree))
        self._arguments: dict[str, str] = {}  # of the statement at the top that this is in
        self._stored: set[str] = set()  # the other files' names that this function sets

    def _short(self, name: str) -> str:
        if name in self._own:
            return self._bundle.names[self._file, name]
        return self._arguments.get(name, name)

    def visit(self, node: ast.AST) -> Any:
        if node in self._top_level:
            names = enumerate(dict.fromkeys(_positional_arguments(node)))
            self._arguments = {name: self._bundle.names["", str(place)] for place, name in names}
        return super().visit(node)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if (self._file, node.id) in self._bundle.constants:
            return ast.Constant(self._bundle.constants[self._file, node.id])
        return ast.Name(self._short(node.id), node.ctx)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if not (isinstance(node.value, ast.Name) and node.value.id in self._others):
            return self.generic_visit(node)
        if (symbol := (node.value.id, node.attr)) in self._bundle.constants:
            return ast.Constant(self._bundle.constants[symbol])
        if isinstance(node.ctx, ast.Store):
            self._stored.add(self._bundle.names[symbol])
        return ast.Name(self._bundle.names[symbol], node.ctx)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(self._short(node.arg))

    def visit_Global(self, node: ast.Global) -> ast.Global:
        return ast.Global([self._short(name) for name in node.names])

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        node.name = self._short(node.name)
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        if node in self._top_level:
            node.name = self._short(node.name)
        self._stored = set()
        self.generic_visit(node)
        node.body[:0] = [ast.Global([name]) for name in sorted(self._stored)]
        return node


def _imported_names(tree: ast.AST) -> Iterator[str]:
    return (node.name for node in ast.walk(tree) if isinstance(node, ast.alias))


def _positional_arguments(tree: ast.AST) -> Iterator[str]:
    """One with a default may be given by its name, which therefore stays."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arguments):
            yield from (each.arg for each in node.args[: len(node.args) - len(node.defaults)])


def compiled_watcher(taps: Sequence[str], choices: Mapping[str, Any]) -> bytes:
    """With these optional files, and with these values in place of those in choices.py."""
    bundle = _Bundle(choices, () if choices["HAS_PANEL"] else ("panel_copy", "button_tap"))
    for file in ("watcher", *taps):
        bundle.add(file)
    module = ast.fix_missing_locations(ast.Module(bundle.body, []))
    return compile_source(ast.unparse(module), "watch")


def loading_programs(code: bytes) -> Iterator[str]:
    """Small ones, for a small heap. After the last, the board has WATCHING."""
    yield ast.unparse(simplified(ast.parse(on_board_source("watch/loader"))))
    for start in range(0, len(code), _PIECE_BYTES):
        yield f"InRam().add({b64encode(code[start : start + _PIECE_BYTES])!r})"
    yield "InRam().load()"
