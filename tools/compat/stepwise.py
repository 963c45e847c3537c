"""Release 1.0's way to link, for programs that call it: unit by unit, with every name kept."""

import ast
import copy
from collections.abc import Mapping
from functools import cache
from itertools import count
from pathlib import Path

from tools.building.linking.constants import Constants
from tools.building.linking.symbols import (
    Module,
    home_of,
    is_symbol,
    late_module,
    needed_module,
    own_name,
    resolver_for,
)
from tools.building.linking.unit_writer import import_of, source_of
from tools.building.scopes import module_level, name_of, rename, walk
from tools.building.sources import fault, read_sources


class Linker:
    def __init__(self, root: Path, overrides: Mapping[str, int]) -> None:
        """`overrides` gives some constants another value than the source does."""
        self._resolver = resolver_for(read_sources(root))
        self._overrides = overrides
        self._units: dict[str, tuple[str, dict[str, str]]] = {}  # each module's, and its names

    def fork(self) -> "Linker":
        """A linker for a unit that may use those made so far, but that no other may use."""
        other = copy.copy(self)
        other._units = dict(self._units)
        return other

    def holds(self, module: str) -> bool:
        return self._resolver.sources.find(module) in self._units

    def link(self, entry: str, with_modules: tuple[str, ...] = ()) -> str:
        """The source of the next unit: these modules, and all they need that none holds yet."""
        modules = [self._resolver.find(name, name, ast.Pass()) for name in (entry, *with_modules)]
        own = self._resolver.names_of(modules[0]).values()
        self._entry = entry
        self._copy = cache(self._resolver.module)
        self._constants = Constants(self._copy, self._overrides)
        self._names = {symbol: own_name(symbol) for symbol in own if home_of(symbol) == modules[0]}
        self._lines: list[str] = []
        self._units.pop(modules[0], None)
        for module in modules:
            self._add(module)
        return "\n".join(self._lines) + "\n"

    def _add(self, name: str) -> None:
        if name not in self._units:
            self._units[name] = self._entry, self._names
            module = self._copy(name)
            self._constants.write_numbers_in(module)
            for statement in module.body:
                if needed := needed_module(statement):
                    self._add(needed)
                else:
                    self._lines.append(source_of(self._renamed(statement, module)))

    def _renamed(self, statement: ast.stmt, module: Module) -> ast.stmt:
        uses = module_level([statement])
        for node in walk([statement]):
            if isinstance(node, ast.Global):
                node.names = list(map(self._name_here, node.names))
            elif isinstance(node, ast.ImportFrom) and late_module(node):
                node.names = [ast.alias(own_name(a.name), a.asname) for a in node.names]
                node.names = node.names or [ast.alias("__name__", "_")]
            elif is_symbol(name_of(node)):
                rename(node, self._name_here(name_of(node)))
        if module_level([statement]) != uses:
            raise fault(module.path, statement, "a local name hides an imported one")
        return statement

    def _name_here(self, symbol: str) -> str:
        if symbol not in self._names:
            plain = own_name(symbol) or home_of(symbol).replace(".", "_")
            spellings = (f"{plain}_{number}" if number > 1 else plain for number in count(1))
            name = self._names[symbol] = next(n for n in spellings if n not in self._names.values())
            unit, names = self._units.get(home_of(symbol), (home_of(symbol), {}))
            if names is not self._names:
                self._lines.append(import_of(unit, names.get(symbol, own_name(symbol)), name))
        return self._names[symbol]
