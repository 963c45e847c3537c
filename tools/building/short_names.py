"""Shortens the names that only the inside of a function or a class can see.

MicroPython keeps every name of an argument or attribute on the heap for good, about 18 bytes
each. The source has long names; a build reuses a few short ones. Public functions keep their
names, so that tracebacks can be followed.
"""

import ast
from collections.abc import Iterable, Iterator
from itertools import count

from tools.building.scopes import Function, defined_names, name_of, rename


def _short_names(taken: Iterable[str]) -> Iterator[str]:
    return (name for number in count() if (name := f"_{number}") not in taken)


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.startswith("__")


def _private_attributes(tree: ast.AST) -> list[ast.Attribute]:
    return [n for n in ast.walk(tree) if isinstance(n, ast.Attribute) and _is_private(n.attr)]


def _methods(definition: ast.ClassDef) -> list[ast.stmt]:
    return [node for node in definition.body if isinstance(node, Function)]


def _plain_classes(trees: list[ast.Module]) -> dict[str, ast.ClassDef]:
    """All classes by name, or none unless that is enough to tell which inherits from which."""
    classes = {n.name: n for tree in trees for n in tree.body if isinstance(n, ast.ClassDef)}
    nodes = [node for tree in trees for node in ast.walk(tree)]
    aliases = {node.asname for node in nodes if isinstance(node, ast.alias)}
    aliases |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            bases = [name_of(base) for base in node.bases]
            unclear = len(bases) > 1 or {"", node.name, *aliases} & set(bases)
            if unclear or classes.get(node.name) is not node:
                return {}
    return classes


class NameShortener:
    def __init__(self, all_modules: Iterable[ast.Module]) -> None:
        """Looks through the whole firmware first, for names that are used from outside."""
        trees = list(all_modules)
        self._classes = _plain_classes(trees)
        self._keep = {"self"}
        for node in (node for tree in trees for node in ast.walk(tree)):
            if isinstance(node, ast.keyword) and node.arg:
                self._keep.add(node.arg)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                self._keep.add(node.value)  # it may be meant for getattr
        for statement in (statement for tree in trees for statement in tree.body):
            in_class = isinstance(statement, ast.ClassDef)
            for node in _private_attributes(statement):
                if not (in_class and name_of(node.value) == "self"):
                    self._keep.add(node.attr)
            if isinstance(statement, ast.ClassDef):
                others = [node for node in statement.body if node not in _methods(statement)]
                others += [d for m in _methods(statement) for d in getattr(m, "decorator_list", ())]
                names = {name_of(node) for other in others for node in ast.walk(other)}
                self._keep.update(filter(_is_private, names))

    def shorten(self, statement: ast.stmt) -> None:
        """Call it before a class is renamed."""
        if isinstance(statement, ast.FunctionDef):
            self._shorten_arguments(statement)
        elif isinstance(statement, ast.ClassDef):
            short = self._attributes_of(statement.name)
            for node in _private_attributes(statement):
                node.attr = short.get(node.attr, node.attr)
            for method in _methods(statement):
                rename(method, short.get(name_of(method), name_of(method)))
                self.shorten(method)

    def _shorten_arguments(self, function: ast.FunctionDef) -> None:
        nodes = [node for part in function.body for node in ast.walk(part)]
        if any(isinstance(node, Function | ast.ClassDef) for node in nodes):
            return  # an inner scope may use the same names for something else
        free = _short_names({*map(name_of, nodes)})
        short = {a.arg: next(free) for a in function.args.args if a.arg not in self._keep}
        for argument in function.args.args:
            argument.arg = short.get(argument.arg, argument.arg)
        for node in nodes:
            rename(node, short.get(name_of(node), name_of(node)))

    def _attributes_of(self, class_name: str) -> dict[str, str]:
        """From long name to short, for a class and those that it inherits from."""
        if class_name not in self._classes:
            return {}
        definition = self._classes[class_name]
        short = self._attributes_of(name_of(definition.bases[0])) if definition.bases else {}
        names = [node.attr for node in _private_attributes(definition)]
        for name in (*names, *filter(_is_private, defined_names(_methods(definition)))):
            if name not in short and name not in self._keep:
                short[name] = next(_short_names({*short.values(), *self._keep}))
        return short
