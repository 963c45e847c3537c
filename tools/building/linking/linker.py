"""Joins the firmware's many small modules into fewer, larger ones, for a board with little room.

docs/building.md describes the steps. Each has a file of its own, and this one takes them in turn.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from host_sim.errors import InputError
from tools.building.layout import RESIDENT_DRIVERS
from tools.building.linking.constants import Constants
from tools.building.linking.exports import (
    Export,
    exports_for,
    onlookers_words,
    public_symbols,
    wiring_test,
)
from tools.building.linking.folding.fold import Folder, Places
from tools.building.linking.kept_names import KeptNames, words_of
from tools.building.linking.pruning import prune, run_by_loading
from tools.building.linking.short_names import AttributeNames, Method, shorten_locals
from tools.building.linking.simplify import simplified
from tools.building.linking.symbols import (
    Module,
    home_of,
    is_ours,
    late_module,
    own_name,
    resolver_for,
)
from tools.building.linking.unit_writer import Unit, UnitWriter
from tools.building.linking.units import PROGRAM, group_into_units, loaded_by
from tools.building.program import Program, ProgramFile
from tools.building.scopes import name_of, walk
from tools.building.sources import Sources, is_firmware

UNIT_PREFIX = "firmware._"  # units lie side by side: a board keeps each one's path on the heap
_PACKAGE_PREFIX = re.compile(r"firmware(\.\w+)+\.")


@dataclass
class Linked:
    sources: dict[str, str]  # of each unit, by the name that imports it
    long_names: dict[str, dict[str, list[str]]]  # for each unit, what its functions are called
    reason_for_long_names: str
    overridden: set[str]  # those of the overrides that the program has
    classes_show_names: bool  # whether anything may read their __module__ or __qualname__


def _nodes(module: Module) -> list[ast.AST]:
    return walk(module.body)


class _Link:
    def __init__(
        self, sources: Sources, overrides: Mapping[str, int], skipped: Collection[str]
    ) -> None:
        self._sources = sources
        self._resolver = resolver_for(sources)
        self._skipped = {sources.find(module) for module in skipped}
        self._copies: dict[str, Module] = {}
        self._constants = Constants(self._copy, overrides)
        self._modules: dict[str, Module] = {}  # those that may run
        self._by_name: dict[str, list[str]] = defaultdict(list)  # what each may import that way
        self._exports: dict[str, Export] = {}
        self._roots: list[str] = []  # the symbols that the outside uses

    def run(self, program: Program, resident: Iterable[str]) -> Linked:
        self._exports = exports_for(self._resolver, program)
        for export in list(self._exports.values()):
            self._gather(export.module)
        asked = [export.module for export in self._exports.values()]
        first = [*filter(self._modules.__contains__, resident), *self._first_imports(program[-1])]
        for name, export in self._exports_for_checking().items():
            self._exports.setdefault(name, export).symbols |= export.symbols
            asked.append(export.module)
        outside = [Module(f.module(), f.shown_as, simplified(f.tree()).body) for f in program]
        kept = self._trim(outside)
        units = self._make_units(first, asked)
        long_names = _function_names(units)
        exported = {s for export in self._exports.values() for s in export.symbols.values()}
        modules = [module for unit in units for module in unit.modules if module.path]
        folder = Folder(modules, outside, self._places(units, kept), self._roots, kept)
        folder.merge_classes()
        attributes = AttributeNames([s for unit in units for s in unit.code()], kept)
        folder.fold_functions(exported)
        prune(modules, self._roots, kept.may_be_used_unseen)
        shorten_locals([statement for unit in units for statement in unit.code()], kept)
        attributes.shorten([unit.code() for unit in units])
        writer = UnitWriter(units, kept)
        sources = {
            unit.name: writer.write(unit) for unit in units if _is_needed(unit, self._exports)
        }
        by_unit: dict[str, dict[str, list[str]]] = {u.name: defaultdict(list) for u in units}
        for unit in units:
            for node in (node for module in unit.modules for node in _nodes(module)):
                if isinstance(node, Method):
                    by_unit[unit.name][node.name].append(long_names[node])
        reason, overridden = kept.reason_to_keep_all, self._constants.overridden
        return Linked(sources, by_unit, reason, overridden, kept.classes_show_names)

    def _copy(self, name: str) -> Module:
        if name not in self._copies:
            self._copies[name] = self._resolver.module(name)
        return self._copies[name]

    def _gather(self, name: str) -> None:
        if name in self._modules:
            return
        module = self._modules[name] = self._copy(name)
        self._constants.write_numbers_in(module)
        _SkippedImports(self._skipped).visit(ast.Module(module.body, []))
        for needed in module.needs():
            self._gather(needed)
        for node in _nodes(module):
            if late := late_module(node):
                self._gather(late)
            elif isinstance(node, ast.Constant) and _PACKAGE_PREFIX.fullmatch(str(node.value)):
                package = self._sources.find(str(node.value)[:-1])
                if package and self._sources.is_package(package):
                    node.value = UNIT_PREFIX
                    self._by_name[name] += self._sources.inside(package)
        self._by_name[name] = [m for m in self._by_name[name] if m not in self._skipped]
        for entry in self._by_name[name]:
            self._gather(entry)

    def _first_imports(self, main: ProgramFile) -> list[str]:
        lines = {node.lineno for node in main.tree().body if type(node) is not ast.FunctionDef}
        names = [
            name
            for node, module, taken, _ in main.imports()
            for name in (module, *(f"{module}.{item}" for item in taken))
            if node.lineno in lines and is_firmware(module)
        ]
        return [self._exports[name].module for name in names if name in self._exports]

    def _exports_for_checking(self) -> dict[str, Export]:
        """Those of the wiring test, if the program has all of their modules anyway."""
        names = [name for _, name, _, _ in wiring_test().imports() if is_firmware(name)]
        if all(self._sources.find(name) in self._modules for name in names):
            return exports_for(self._resolver, [wiring_test()])
        return {}

    def _export_by_name(self, is_wanted: Collection[str] | None) -> None:
        """`__import__("firmware.folder." + name)` finds these. With no words, all their names."""
        modules = self._modules.values()
        imported = {name for m in modules for name in (*m.needs(), *map(late_module, _nodes(m)))}
        for entries in self._by_name.values():
            for entry in list(entries):
                symbols = public_symbols(self._resolver, entry)
                symbols = {n: s for n, s in symbols.items() if is_wanted is None or n in is_wanted}
                if not symbols and entry in imported:
                    entries.remove(entry)  # only a helper of its neighbours
                    continue
                name = UNIT_PREFIX + entry.rpartition(".")[2]
                export = self._exports.setdefault(
                    name, Export(entry, {}, self._modules[entry].path)
                )
                if export.module != entry:
                    raise InputError(
                        f"{entry} and {export.module} need different names; rename one"
                    )
                export.symbols |= symbols

    def _trim(self, outside: list[Module]) -> KeptNames:
        modules = list(self._modules.values())
        self._export_by_name(words_of(s for module in modules for s in module.body))
        roots = self._roots
        roots += [symbol for export in self._exports.values() for symbol in export.symbols.values()]
        for module in modules:
            names = self._resolver.names_of(module.name)
            roots += [s for s in names.values() if home_of(s) == module.name and _is_looked_at(s)]
        self._constants.write_the_rest_in(modules, (s for m in outside for s in m.body), roots)
        prune(modules, roots, lambda name: True)  # what nothing uses has no say in what is kept
        kept = KeptNames(modules, outside, onlookers_words())
        prune(modules, roots, kept.may_be_used_unseen)
        return kept

    def _make_units(self, first: list[str], asked: list[str]) -> list[Unit]:
        needs = {name: module.needs() for name, module in self._modules.items()}
        asks_for = {
            name: [*filter(None, map(late_module, _nodes(module))), *self._by_name[name]]
            for name, module in self._modules.items()
        }
        groups = group_into_units({PROGRAM: first, **needs}, {PROGRAM: asked, **asks_for})
        units = [Unit("", [self._modules[name] for name in group]) for group in groups]
        self._name_units(units)
        return units + self._facades(units)

    def _places(self, units: list[Unit], kept: KeptNames) -> Places:
        unit_of = {module.name: n for n, unit in enumerate(units) for module in unit.modules}
        needs = {name: module.needs() for name, module in self._modules.items()}
        loaded_before: dict[int, set[int]] = defaultdict(set)
        for name in needs.keys() & unit_of.keys():
            loaded_before[unit_of[name]] |= {0, *(unit_of[n] for n in loaded_by(name, needs))}
        # One that is imported while another is still loading cannot count on all of that.
        running = run_by_loading(list(self._modules.values()), kept.may_be_used_unseen)
        entries = list(filter(None, map(late_module, running)))
        if any(vars(node).get("value") == UNIT_PREFIX for node in running):
            entries += [entry for entries in self._by_name.values() for entry in entries]
        for name in (name for entry in entries for name in loaded_by(entry, needs)):
            loaded_before[unit_of[name]] = set()
        return Places(unit_of, loaded_before)

    def _name_units(self, units: list[Unit]) -> None:
        """After its last module, if the outside may know that by a name right under `firmware`."""
        numbers = (f"{UNIT_PREFIX}{number}" for number in range(len(units)))
        for unit in units:
            last = unit.modules[-1].name
            names = [name for name, export in self._exports.items() if export.module == last]
            names += [last, *(old for old, new in self._sources.moved.items() if new == last)]
            names = [name for name in names if name.count(".") == 1]
            is_plain = names and not self._sources.is_package(last)
            unit.name = names[0] if is_plain else next(numbers)
            if unit.name in self._exports:
                unit.exports = self._exports[unit.name].symbols

    def _facades(self, units: list[Unit]) -> list[Unit]:
        """Small units that only pass names on, for the exports that no unit is named after."""
        facades = []
        named = {unit.name: {module.name for module in unit.modules} for unit in units}
        present = set().union(*named.values())
        for name, export in self._exports.items():
            for symbol in filter(self._resolver.changes, export.symbols.values()):
                if home_of(symbol) not in named.get(name, ()):
                    advice = f"a function changes {own_name(symbol)}, so fetch it with one too"
                    raise InputError(f"{export.asked_by}: {advice}")
            if name not in named and export.module in present:
                name += ".__init__" * self._sources.is_package(export.module)
                body: list[ast.stmt] = [ast.Import([ast.alias(export.module)])]
                facades.append(
                    Unit(name, [Module(f"<{name}>".replace(".", "/"), "", body)], export.symbols)
                )
        return facades


class _SkippedImports(ast.NodeTransformer):
    def __init__(self, skipped: Collection[str | None]) -> None:
        self._skipped = skipped

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        if late_module(node) and node.module in self._skipped:
            return ast.Raise(ast.Name("ImportError", ast.Load()))
        return node


def _is_looked_at(symbol: str) -> bool:
    return is_ours(symbol) and own_name(symbol) in onlookers_words()


def _is_needed(unit: Unit, exports: Collection[str]) -> bool:
    return bool(unit.code()) or unit.name.removesuffix(".__init__") in exports


def _function_names(units: list[Unit]) -> dict[Method, str]:
    names = {}
    for unit in units:
        for module in unit.modules:
            for statement in module.body:
                in_class = isinstance(statement, ast.ClassDef)
                owner = own_name(name_of(statement)) + "." if in_class else ""
                for node in walk([statement]):
                    if isinstance(node, Method):
                        place = f"{module.path}, line {node.lineno}"
                        names[node] = f"{owner}{own_name(node.name)} ({place})"
    return names


def link(
    sources: Sources,
    program: Program,
    overrides: Mapping[str, int],
    skipped: Collection[str] = (),
) -> Linked:
    """All that the program may need, but for the `skipped` modules.

    `overrides` gives some constants another value than the source does.
    """
    return _Link(sources, overrides, skipped).run(program, RESIDENT_DRIVERS)
