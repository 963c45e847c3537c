"""Shortens the names that only the inside of a function or a class can see.

MicroPython keeps every name of an argument or attribute on the heap for good, about 18 bytes
each. The source has long names; a build reuses a few short ones. Public functions keep their
names, so that tracebacks can be followed.
"""

import ast
from collections.abc import Iterable, Iterator
from itertools import count


def _short_names(taken: set[str]) -> Iterator[str]:
    return (name for number in count() if (name := f"_{number}") not in taken)


class NameShortener:
    def __init__(self, all_modules: Iterable[ast.Module]) -> None:
        """Looks through the whole firmware first, for names that are used from outside."""
        self._keep = {"self"}
        self._attributes_of: dict[str, dict[str, str]] = {}
        for node in (node for tree in all_modules for node in ast.walk(tree)):
            if isinstance(node, ast.keyword) and node.arg:
                self._keep.add(node.arg)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                self._keep.add(node.value)  # it may be meant for getattr
            elif isinstance(node, ast.Attribute) and _is_private(node) and not _is_own(node):
                self._keep.add(node.attr)
            elif isinstance(node, ast.ClassDef):
                for statement in node.body:
                    if not isinstance(statement, ast.FunctionDef):
                        self._keep.update(n for n in defined_names(statement) if n[0] == "_")

    def shorten(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.FunctionDef):
            self._shorten_arguments(statement)
        elif isinstance(statement, ast.ClassDef) and len(statement.bases) < 2:
            self._shorten_attributes(statement)
            for method in statement.body:
                self.shorten(method)

    def _shorten_arguments(self, function: ast.FunctionDef) -> None:
        nodes = [node for part in function.body for node in ast.walk(part)]
        if any(isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef) for node in nodes):
            return  # an inner scope may use the same names for something else
        names = [node for node in nodes if isinstance(node, ast.Name)]
        free = _short_names({name.id for name in names})
        short = {a.arg: next(free) for a in function.args.args if a.arg not in self._keep}
        for argument in function.args.args:
            argument.arg = short.get(argument.arg, argument.arg)
        for name in names:
            name.id = short.get(name.id, name.id)

    def _shorten_attributes(self, definition: ast.ClassDef) -> None:
        base = ast.unparse(definition.bases[0]) if definition.bases else ""
        short = self._attributes_of[definition.name] = dict(self._attributes_of.get(base, {}))
        for node in ast.walk(definition):
            if (
                isinstance(node, ast.Attribute)
                and _is_private(node)
                and node.attr not in self._keep
            ):
                node.attr = short.setdefault(node.attr, f"_{len(short)}")
        for method in definition.body:
            if isinstance(method, ast.FunctionDef):
                method.name = short.get(method.name, method.name)


def defined_names(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    return [
        node.id
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]


def _is_private(node: ast.Attribute) -> bool:
    return node.attr.startswith("_") and not node.attr.startswith("__")


def _is_own(node: ast.Attribute) -> bool:
    return isinstance(node.value, ast.Name) and node.value.id == "self"
