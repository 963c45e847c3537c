"""Writes the source of each unit: its modules in turn, and imports for what others hold."""

import ast
import builtins
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from host_sim.errors import InputError
from tools.building.linking.kept_names import KeptNames
from tools.building.linking.pruning import only_defines
from tools.building.linking.short_names import Method, short_names
from tools.building.linking.symbols import (
    Module,
    home_of,
    is_ours,
    is_symbol,
    late_module,
    needed_module,
    own_name,
)
from tools.building.scopes import is_read, name_of, rename, walk
from tools.building.sources import with_packages


@dataclass(eq=False)
class Unit:
    name: str
    modules: list[Module]
    exports: dict[str, str] = field(default_factory=dict)  # symbols, by the outside's names
    names: dict[str, str] = field(default_factory=dict)  # what each symbol is called in here

    def code(self) -> list[ast.stmt]:
        return [s for module in self.modules for s in module.body if not needed_module(s)]


def _scopes(code: Iterable[ast.stmt]) -> Iterator[list[ast.AST]]:
    """The nodes of each method, of the rest of each class, and of each other statement."""
    for statement in code:
        methods = vars(statement)["body"] if isinstance(statement, ast.ClassDef) else []
        bodies = [
            walk(method.body) + [*walk([method.args])]
            for method in methods
            if isinstance(method, Method)
        ]
        yield from bodies
        inside = {node for body in bodies for node in body}
        defaults = [n for m in methods if isinstance(m, Method) for n in walk([m.args])]
        rest = [node for node in walk([statement]) if node not in inside]
        yield rest + [node for node in defaults if isinstance(node, ast.Name)]


def _is_exception(definition: ast.ClassDef, classes: Mapping[str, ast.ClassDef]) -> bool:
    return any(
        base.endswith(("Error", "Exception", "Exit", "Interrupt", "Iteration"))
        or (base in classes and base != definition.name and _is_exception(classes[base], classes))
        for base in map(name_of, definition.bases)
    )


def source_of(statement: ast.stmt) -> str:
    """With no brackets added to `a, b = b, a`: MicroPython would then allocate a tuple."""
    for node in walk([statement]):
        if isinstance(node, ast.Assign):
            node.lineno = 0
            if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
                if len(node.value.elts) > 1:
                    node.value = ast.Name(", ".join(map(ast.unparse, node.value.elts)))
    return ast.unparse(statement)


def import_of(source: str, name: str, alias: str) -> str:
    return f"from {source} import {name} as {alias}" if name else f"import {source} as {alias}"


class UnitWriter:
    def __init__(self, units: list[Unit], kept: KeptNames) -> None:
        """The first unit is always loaded."""
        self._first = units[:1]
        self._kept = kept
        self._unit_of = {module.name: unit for unit in units for module in unit.modules}
        self._modules = {module.name: module for unit in units for module in unit.modules}
        code = [statement for unit in units for statement in unit.code()]
        self._classes = {each.name: each for each in code if isinstance(each, ast.ClassDef)}
        self._with_effects = [unit for unit in units if not all(map(only_defines, unit.code()))]
        self._with_code = [unit for unit in units if unit.code()]
        for unit in units:
            self._choose_names(unit)

    def _choose_names(self, unit: Unit) -> None:
        uses = Counter(unit.exports.values())
        in_table: Counter[str] = Counter()
        hidden_by: dict[str, set[str]] = defaultdict(set)
        taken = set(vars(builtins))
        methods = set()
        for nodes in _scopes(unit.code()):
            names = [name_of(n) or vars(n).get("arg") or "" for n in nodes if not is_read(n)]
            local = {name for name in names if not is_symbol(name)}
            reads = [name_of(node) for node in nodes if is_read(node)]
            declared = [name for n in nodes if isinstance(n, ast.Global) for name in n.names]
            for symbol in filter(is_symbol, (*names, *reads, *declared)):
                uses[symbol] += 1
                hidden_by[symbol] |= local
            taken |= {name for name in reads if name not in local}
            in_table.update(node.attr for node in nodes if isinstance(node, ast.Attribute))
            methods |= {node.name for node in nodes if isinstance(node, Method)}
        functions = {statement.name for statement in unit.code() if isinstance(statement, Method)}

        def give(symbol: str, name: str) -> bool:
            is_free = name not in taken and name not in hidden_by[symbol]
            if is_free and symbol not in unit.names:
                unit.names[symbol] = name
                taken.add(name)
            return unit.names.get(symbol) == name

        for name, symbol in unit.exports.items():
            give(symbol, name)
        taken.update(unit.exports)
        own = [s for s in uses if self._unit_of.get(home_of(s)) is unit]
        for symbol in own:
            if self._shows_its_name(symbol, functions) and not give(symbol, own_name(symbol)):
                path = self._modules[home_of(symbol)].path
                line = next(s.lineno for s in unit.code() if name_of(s) == symbol)
                raise InputError(
                    f"{path}, line {line}: {own_name(symbol)} has to keep its name, "
                    "and something else has that too; rename one"
                )
        for symbol in own:
            if own_name(symbol) in self._kept.outside:
                give(symbol, own_name(symbol))
        # A name that the unit's table holds anyway costs nothing.
        free = [name for name, _ in in_table.most_common() if len(name) < 3]
        for symbol, _ in uses.most_common():
            if symbol not in unit.names and not is_ours(symbol):
                give(symbol, own_name(symbol) or home_of(symbol).replace(".", "_"))
            avoid = methods if symbol in functions else ()  # so that a traceback can be explained
            for name in (*free, *short_names()) if symbol not in unit.names else ():
                if name not in avoid and name not in self._kept.outside and give(symbol, name):
                    break

    def _shows_its_name(self, symbol: str, functions: set[str]) -> bool:
        if symbol in self._classes:
            return self._kept.class_names or _is_exception(self._classes[symbol], self._classes)
        return symbol in functions and self._kept.function_names

    def write(self, unit: Unit) -> str:
        """It renames the unit's code in place."""
        self._unit = unit
        self._lines: list[str] = []
        self._visited: set[str] = set()
        self._imported = [unit]
        for symbol, name in unit.names.items():
            if not is_ours(symbol):
                self._lines.append(import_of(home_of(symbol), own_name(symbol), name))
        needed = {name for module in unit.modules for name in module.needs()}
        reached = {self._unit_of[each] for name in needed for each in with_packages(name)}
        for symbol in filter(is_ours, unit.names):
            if self._unit_of[home_of(symbol)] not in reached:
                self._add_import(self._unit_of[home_of(symbol)])
        tops = [module for module in unit.modules if module.name not in needed]
        for module in (*tops, *reversed(unit.modules)):
            self._add_module(module.name)
        for name, symbol in unit.exports.items():
            if unit.names[symbol] != name:
                self._lines.append(f"{name} = {unit.names[symbol]}")
        return "\n".join(self._lines) + "\n"

    def _add_module(self, module: str) -> None:
        for name in with_packages(module):
            if name not in self._visited:
                self._visited.add(name)
                home = self._unit_of[name]
                if home is not self._unit and home in self._with_code:
                    self._add_import(home)
                    continue
                for statement in self._modules[name].body:
                    if needed := needed_module(statement):
                        self._add_module(needed)
                    else:
                        self._lines.append(source_of(self._renamed(statement)))

    def _add_import(self, other: Unit) -> None:
        if other not in self._imported:
            self._imported.append(other)
            names = self._unit.names
            symbols = [symbol for symbol in names if self._unit_of.get(home_of(symbol)) is other]
            if aliases := [f"{other.names[symbol]} as {names[symbol]}" for symbol in symbols]:
                self._lines.append(f"from {other.name} import {', '.join(aliases)}")
            else:
                self._lines += self._run(other)

    def _run(self, other: Unit) -> list[str]:
        must_run = other in self._with_effects and other not in (*self._first, self._unit)
        return [f"__import__({other.name!r})"] if must_run else []

    def _renamed(self, statement: ast.stmt) -> ast.stmt:
        names = self._unit.names
        for node in list(walk([statement])):
            if isinstance(node, ast.Global):
                node.names = [names.get(name, name) for name in node.names]
            elif name_of(node) in names:
                rename(node, names[name_of(node)])
            for part in ("body", "orelse", "finalbody"):
                block = vars(node).get(part)
                if isinstance(block, list) and any(map(late_module, block)):
                    block[:] = [new for old in block for new in self._late_import(old)]
        return statement

    def _late_import(self, node: ast.stmt) -> list[ast.stmt]:
        if not isinstance(node, ast.ImportFrom) or not late_module(node):
            return [node]
        entry = self._unit_of[late_module(node)]
        homes = [self._unit_of.get(home_of(alias.name)) for alias in node.names]
        lines = [] if entry in homes else self._run(entry)
        if not node.names and entry in self._with_code:  # it is meant to be loaded now
            lines = [f"__import__({entry.name!r})"]
        taken: dict[str, list[str]] = defaultdict(list)
        for alias, home in zip(node.names, homes, strict=True):
            if home is None:
                lines.append(import_of(home_of(alias.name), own_name(alias.name), name_of(alias)))
            else:
                taken[home.name].append(f"{home.names[alias.name]} as {name_of(alias)}")
        lines += [f"from {name} import {', '.join(aliases)}" for name, aliases in taken.items()]
        return ast.parse("\n".join(lines) or "pass").body
