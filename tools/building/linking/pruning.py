"""Drops the functions, classes, methods and values that nothing can reach.

A method stays if its name is read anywhere, of whatever object.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable

from tools.building.linking.symbols import Module, is_symbol, late_module, own_name
from tools.building.scopes import is_read, name_of, walk

_HARMLESS_DECORATORS = ("staticmethod", "classmethod", "property")
_HARMLESS_PARTS = (
    ast.Constant, ast.Name, ast.Tuple, ast.List, ast.Dict, ast.UnaryOp, ast.unaryop, ast.Load,
)  # fmt: skip
_CONSTANT_PARTS = (*_HARMLESS_PARTS, ast.BinOp, ast.Add, ast.Sub, ast.Mult)


def _is_harmless(value: ast.AST, parts: tuple[type, ...] = _HARMLESS_PARTS) -> bool:
    return all(isinstance(part, parts) for part in walk([value]))


def only_defines(statement: ast.stmt) -> str:
    """The name that this statement sets, if that is all that it does."""
    if isinstance(statement, ast.FunctionDef):
        defaults = [*statement.args.defaults, *filter(None, statement.args.kw_defaults)]
        if all(name_of(each) in _HARMLESS_DECORATORS for each in statement.decorator_list):
            return statement.name if all(map(_is_harmless, defaults)) else ""
    elif isinstance(statement, ast.ClassDef) and not statement.decorator_list:
        members = [member for member in statement.body if not isinstance(member, ast.Pass)]
        if all(map(only_defines, members)) and all(map(_is_harmless, statement.bases)):
            return statement.name
    elif isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        name = name_of(statement.targets[0])
        parts = _CONSTANT_PARTS if own_name(name).isupper() else _HARMLESS_PARTS
        return name if _is_harmless(statement.value, parts) else ""
    return ""


class _Reach:
    def __init__(self, is_kept: Callable[[str], bool]) -> None:
        self._is_kept = is_kept
        self._used: set[str] = set()
        self._waiting: dict[str, list[ast.stmt]] = defaultdict(list)
        self._queue: list[ast.stmt] = []
        self.followed: list[ast.AST] = []

    def offer(self, statements: Iterable[ast.stmt]) -> None:
        for statement in statements:
            name = only_defines(statement)
            if name and name not in self._used and (is_symbol(name) or not self._is_kept(name)):
                self._waiting[name].append(statement)
            else:
                self._queue.append(statement)

    def use(self, name: str) -> None:
        self._used.add(name)
        self._queue += self._waiting.pop(name, ())

    def unreached(self) -> set[ast.stmt]:
        while self._queue:
            statement = self._queue.pop()
            if isinstance(statement, ast.ClassDef):
                self._follow([*statement.bases, *statement.decorator_list])
                self.offer(statement.body)
                for name in class_scope_reads(statement):
                    self.use(name)
            else:
                self._follow([statement])
        return {statement for statements in self._waiting.values() for statement in statements}

    def _follow(self, trees: Iterable[ast.AST]) -> None:
        for node in walk(trees):
            self.followed.append(node)
            if isinstance(node, ast.Attribute):
                self.use(node.attr)
            elif isinstance(node, ast.Name) and is_symbol(node.id):
                self.use(node.id)
            elif isinstance(node, ast.ImportFrom) and late_module(node):
                for alias in node.names:
                    self.use(alias.name)


def class_scope_reads(definition: ast.ClassDef) -> list[str]:
    """The plain names that a class reads while it is being made, such as its own members."""
    parts: list[ast.AST] = []
    for member in definition.body:
        is_method = isinstance(member, ast.FunctionDef | ast.AsyncFunctionDef)
        parts += [vars(member)["args"], *vars(member)["decorator_list"]] if is_method else [member]
    nodes = walk(parts)
    return [name_of(node) for node in nodes if is_read(node) and not is_symbol(name_of(node))]


def run_by_loading(modules: list[Module], is_kept: Callable[[str], bool]) -> list[ast.AST]:
    """All that may run while a module is being imported."""
    reach = _Reach(is_kept)
    for module in modules:
        reach.offer(module.body)
    reach.unreached()
    return reach.followed


def prune(modules: list[Module], roots: Iterable[str], is_kept: Callable[[str], bool]) -> None:
    """`roots` are the symbols that are used from outside, and `is_kept` says that of attributes."""
    reach = _Reach(is_kept)
    for symbol in roots:
        reach.use(symbol)
    for module in modules:
        reach.offer(module.body)
    unreached = reach.unreached()
    for module in modules:
        module.body = [s for s in module.body if s not in unreached and type(s) is not ast.Pass]
        for statement in module.body:
            if isinstance(statement, ast.ClassDef):
                statement.body = [s for s in statement.body if s not in unreached] or [ast.Pass()]
