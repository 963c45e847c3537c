"""Release 1.0's way to shorten names, for programs that call it: only those of the inside."""

import ast
from collections.abc import Iterable
from itertools import count

from tools.building.linking.pruning import class_scope_reads
from tools.building.scopes import Function, name_of, rename, walk


class NameShortener:
    def __init__(self, all_modules: Iterable[ast.Module]) -> None:
        """Looks through the whole firmware first, for names that are used from outside."""
        nodes = walk(all_modules)
        self._keep = {"self"}
        for node in nodes:
            if isinstance(node, ast.keyword | ast.Constant):
                self._keep.add(str(node.arg if isinstance(node, ast.keyword) else node.value))
            elif isinstance(node, ast.Attribute) and name_of(node.value) != "self":
                self._keep.update([node.attr] if node.attr[0] == "_" else [])
            elif isinstance(node, ast.ClassDef):
                values = walk(member for member in node.body if not isinstance(member, Function))
                names = (*class_scope_reads(node), *map(name_of, values))
                self._keep.update(name for name in names if name.startswith("_"))
        used = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
        private = [name for name in used if name[0] == "_" and name[:2] != "__"]
        self._attributes = self._short(private, self._keep)

    def shorten(self, statement: ast.stmt) -> None:
        """The arguments of a function; of a class, also the private attributes."""
        nodes = walk(vars(statement).get("body", ()))
        if isinstance(statement, ast.ClassDef):
            for node in (node for node in nodes if isinstance(node, ast.Attribute)):
                node.attr = self._attributes.get(node.attr, node.attr)
            for method in (each for each in statement.body if isinstance(each, Function)):
                rename(method, self._attributes.get(name_of(method), name_of(method)))
                self.shorten(method)
        elif isinstance(statement, ast.FunctionDef):
            if not any(isinstance(node, Function | ast.ClassDef) for node in nodes):
                short = self._short([a.arg for a in statement.args.args], set(map(name_of, nodes)))
                for argument in statement.args.args:
                    argument.arg = short.get(argument.arg, argument.arg)
                for each in nodes:
                    rename(each, short.get(name_of(each), name_of(each)))

    def _short(self, names: list[str], taken: set[str]) -> dict[str, str]:
        free = (name for number in count() if (name := f"_{number}") not in taken)
        return {name: next(free) for name in dict.fromkeys(names) if name not in self._keep}
