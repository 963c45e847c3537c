"""Takes the steps in turn. A function costs a board about 50 bytes of heap beyond its body."""

import ast
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from tools.building.linking.folding.classes import (
    free_constructors,
    makes_objects_by_type,
    merge_classes,
)
from tools.building.linking.folding.inlining import (
    BodyWriter,
    bind,
    replace,
    sole_expression,
    substituted,
)
from tools.building.linking.folding.order import Effects
from tools.building.linking.folding.survey import Routine, Survey, is_literal
from tools.building.linking.kept_names import KeptNames
from tools.building.linking.symbols import Module, home_of, is_ours, own_name
from tools.building.scopes import name_of, walk

# With one of these, a function has a scope or a lifetime that is its own.
_BOUND_TO_ITS_PLACE = (
    ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.GeneratorExp, ast.Yield,
    ast.YieldFrom, ast.Global, ast.Import,
)  # fmt: skip
_WORTH_OF_A_FUNCTION = 16  # in parts of an expression, by which all its copies may grow


@dataclass
class Places:
    """The units, each known by its number."""

    unit_of: dict[str, int]  # by module
    loaded_before: dict[int, set[int]]  # those that have run to their end when one starts

    def together(self, first: Module, second: Module) -> bool:
        return self.unit_of[first.name] == self.unit_of[second.name]


def _size(expression: ast.AST) -> int:
    return sum(isinstance(node, ast.expr) for node in walk([expression]))


class Folder:
    def __init__(
        self,
        modules: list[Module],
        outside: list[Module],
        places: Places,
        roots: Collection[str],
        kept: KeptNames,
    ) -> None:
        """`roots` are the symbols that the program `outside`, or one of our tools, may use."""
        self._look = partial(Survey, modules, roots, kept)
        self._places = places
        self._first_look = survey = self._look()
        nodes = [*survey.nodes, *walk(s for module in outside for s in module.body)]
        self._effects = Effects(nodes)
        names_tell = kept.may_share and not kept.reason_to_keep_all
        self._may_fold = names_tell and survey.has_plain_classes()
        self._may_change_classes = self._may_fold and not makes_objects_by_type(nodes)

    def merge_classes(self) -> None:
        if self._may_change_classes:
            merge_classes(self._first_look, self._places.together)

    def fold_functions(self, exported: set[str]) -> None:
        """`exported` are the symbols that the outside imports."""
        if self._may_change_classes:
            free_constructors(self._look(), exported)
        if self._may_fold:
            self._write_expressions_in(self._free_routines())
            self._write_bodies_in(self._free_routines())
            self._move_to_callers(self._free_routines())

    def _free_routines(self) -> list[Routine]:
        """Those that could stand anywhere, since we know all their uses."""
        survey = self._look()
        survey.find_calls()
        return [
            routine
            for routine in survey.routines
            if routine.is_only_called and routine.calls and _is_movable(routine.node)
        ]

    def _may_go(self, routine: Routine, to: Module) -> bool:
        """Whether nothing would then be loaded sooner, or stay longer."""
        unit_of, nodes = self._places.unit_of, walk(routine.node.body)
        if self._places.together(routine.module, to):
            return True
        symbols = {name for name in map(name_of, nodes) if is_ours(name)}
        needed = {unit_of[name] for name in (routine.module.name, *map(home_of, symbols))}
        is_there = needed - {unit_of[to.name]} <= self._places.loaded_before[unit_of[to.name]]
        return is_there and symbols.isdisjoint(self._effects.changing)

    def _write_expressions_in(self, routines: list[Routine]) -> None:
        """For those of one expression, if that is short or has one call."""
        changed: set[Routine] = set()  # their calls are no longer those that were found
        for routine in routines:
            callers = set(routine.calls.values())
            if routine in callers or not all(self._may_go(routine, c.module) for c in callers):
                continue
            copies = {call: self._copy_for(routine, call) for call in routine.calls}
            growth = sum(_size(new) - _size(call) for call, new in copies.items() if new)
            worth = _WORTH_OF_A_FUNCTION + _size(routine.node)
            nested = any(n in copies for call in copies for n in walk([call])[1:])
            if all(copies.values()) and growth <= worth and not nested and not callers & changed:
                for call, new in copies.items():
                    replace(routine.calls[call].node, call, new or call)
                routine.remove()
                changed.add(routine)

    def _copy_for(self, routine: Routine, call: ast.Call) -> ast.expr | None:
        caller = routine.calls[call]
        if not sole_expression(routine.node, False):
            return None
        is_used = not any(type(n) is ast.Expr and n.value is call for n in walk([caller.node]))
        body, bound = sole_expression(routine.node, is_used), bind(routine, call, caller)
        return substituted(body, bound, self._effects) if body and bound is not None else None

    def _write_bodies_in(self, routines: list[Routine]) -> None:
        callees = {call: r for r in routines if len(r.calls) == 1 for call in r.calls}
        begun: set[Routine] = set()
        done: set[Routine] = set()

        def fill(caller: Routine) -> None:
            def callee_of(call: ast.AST) -> Routine | None:
                callee = callees.get(call)  # type: ignore[call-overload]
                return callee if callee in done and self._may_go(callee, caller.module) else None

            if caller not in begun:
                begun.add(caller)
                for call in filter(callees.__contains__, walk(caller.node.body)):
                    fill(callees[call])  # type: ignore[index]
                if _is_short_lived(caller.node):
                    writer = BodyWriter(caller, callee_of, self._effects)
                    writer.write(caller.node.body, True)
                    for callee in writer.written:
                        callee.remove()
                done.add(caller)

        for call, callee in callees.items():
            fill(callee.calls[call])

    def _move_to_callers(self, routines: list[Routine]) -> None:
        """Each that only one later unit calls."""
        for routine in list(routines):
            modules = [caller.module for caller in routine.calls.values()]
            to = modules[0]
            if all(self._places.together(module, to) for module in modules):
                if not self._places.together(routine.module, to) and self._may_go(routine, to):
                    _move(routine, to)
                    routines.remove(routine)
                    return self._move_to_callers(routines)  # what it calls may now follow
        return None


def _is_movable(function: ast.FunctionDef) -> bool:
    defaults = [*function.args.defaults, *filter(None, function.args.kw_defaults)]
    nodes = walk(function.body)
    if any(isinstance(node, _BOUND_TO_ITS_PLACE) or name_of(node) == "super" for node in nodes):
        return False
    return not function.decorator_list and all(map(is_literal, defaults))


def _is_short_lived(function: ast.FunctionDef) -> bool:
    """A generator would hold on to the locals of the bodies in it."""
    return not any(isinstance(node, ast.Yield | ast.YieldFrom) for node in walk([function]))


def _move(routine: Routine, to: Module) -> None:
    routine.remove()
    origin = f"{routine.module.name}_{name_of(routine.owner) if routine.owner else ''}"
    name = f"{origin}_{own_name(routine.node.name)}".replace(".", "_").replace(":", "_")
    routine.node.name = f"{to.name}:{name}"
    for call in routine.calls:
        call.func, call.args = ast.Name(routine.node.name, ast.Load()), routine.arguments_in(call)
    to.body.insert(0, routine.node)
    routine.module, routine.owner = to, None
