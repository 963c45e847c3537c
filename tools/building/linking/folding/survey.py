"""Who calls what, as far as names and inheritance can prove it."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from tools.building.linking.kept_names import KeptNames
from tools.building.linking.pruning import class_scope_reads
from tools.building.linking.symbols import Module, is_ours, is_symbol, late_module
from tools.building.scopes import Function, is_read, name_of, walk


@dataclass(eq=False)
class Routine:
    """A function at the top of a module, or a method of a class there."""

    node: ast.FunctionDef
    module: Module
    owner: ast.ClassDef | None
    calls: "dict[ast.Call, Routine]" = field(default_factory=dict)  # of it, and who makes each
    is_only_called: bool = True  # whether those are all its uses, and can mean nothing else

    def arguments_in(self, call: ast.Call) -> list[ast.expr]:
        """With a method's object first."""
        return [call.func.value, *call.args] if type(call.func) is ast.Attribute else call.args

    def remove(self) -> None:
        (self.owner or self.module).body.remove(self.node)
        if self.owner and not self.owner.body:
            self.owner.body.append(ast.Pass())


def is_super(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and name_of(node.func) == "super"


def is_literal(node: ast.AST) -> bool:
    """Whether it is the same whenever and wherever it is evaluated."""
    if isinstance(node, ast.Tuple):
        return all(map(is_literal, node.elts))
    return isinstance(node.operand if type(node) is ast.UnaryOp else node, ast.Constant)


class Survey:
    def __init__(self, modules: list[Module], roots: Collection[str], kept: KeptNames) -> None:
        """`roots` are the symbols that are used from outside."""
        self.roots = roots
        self.routines: list[Routine] = []
        self.classes: dict[str, tuple[ast.ClassDef, Module]] = {}
        self.nodes: dict[ast.AST, Routine | None] = {}  # all, and the routine that each lies in
        for module in modules:
            for statement in module.body:
                self._note(statement, module, None)
        self.calls = {node.func: node for node in self.nodes if type(node) is ast.Call}
        self.uses: dict[str, list[ast.AST]] = defaultdict(list)  # of each symbol, and attribute
        for node in self.nodes:
            if type(node) is ast.Attribute:
                self.uses[node.attr].append(node)
            elif type(node) is ast.ImportFrom and late_module(node):
                for alias in node.names:
                    self.uses[alias.name].append(alias)
            elif is_symbol(name_of(node)):
                self.uses[name_of(node)].append(node)
        self._kept = kept

    def _note(self, statement: ast.stmt, module: Module, owner: ast.ClassDef | None) -> None:
        if type(statement) is ast.ClassDef and not owner:
            self.classes[statement.name] = statement, module
            heads = walk([*statement.bases, *statement.keywords, *statement.decorator_list])
            self.nodes |= dict.fromkeys([statement, *heads])
            for member in statement.body:
                self._note(member, module, statement)
            return
        self.nodes |= dict.fromkeys(walk([statement]))
        if type(statement) is ast.FunctionDef:
            self.routines.append(Routine(statement, module, owner))
            self.nodes |= dict.fromkeys(walk(statement.body), self.routines[-1])

    def has_plain_classes(self) -> bool:
        """Whether each is defined once, at the top, with at most one base that is named."""
        for node in (node for node in self.nodes if type(node) is ast.ClassDef):
            defined = [use for use in self.uses[node.name] if not is_read(use)]
            if [use for use in defined if type(use) is not ast.alias] != [node]:
                return False
            if node.decorator_list or node.keywords or len(node.bases) > 1:
                return False
            for base in map(name_of, node.bases):
                if not base or (is_ours(base) and base not in self.classes):
                    return False
        return True

    def ancestors(self, definition: ast.ClassDef) -> list[ast.ClassDef]:
        """The class itself, and then those of ours that it inherits from."""
        bases = [self.classes[b][0] for b in map(name_of, definition.bases) if b in self.classes]
        return [definition, *(each for base in bases for each in self.ancestors(base))]

    def find_calls(self) -> None:
        members: dict[str, list[tuple[ast.ClassDef | None, ast.AST]]] = defaultdict(list)
        for definition, _ in self.classes.values():
            family = self.ancestors(definition)[-1]
            for name, node in _set_in(definition):
                members[name].append((family, node))
        families = self._families_of_self()
        for node in self.nodes:
            if type(node) is ast.Attribute and type(node.ctx) is not ast.Load:
                members[node.attr].append((families.get(node.value), node))
        for routine in self.routines:
            name = routine.node.name
            uses = [use for use in self.uses[name] if use is not routine.node]
            if routine.owner:
                family = self.ancestors(routine.owner)[-1]
                uses = [u for u in uses if families.get(vars(u)["value"], family) is family]
                is_on_self = all(vars(use)["value"] in families for use in uses)
                rivals = [n for f, n in members[name] if f in (family, None) or not is_on_self]
                is_sure = rivals == [routine.node] and not self._kept.keeps_attribute(name)
                is_sure &= not any(self._is_on_a_class(vars(use)["value"]) for use in uses)
            else:
                is_sure = name not in self.roots
            for use in uses:
                call, caller = self.calls.get(use), self.nodes[use]  # type: ignore[call-overload]
                if call and caller:
                    routine.calls[call] = caller
            routine.is_only_called = is_sure and len(routine.calls) == len(uses)

    def _is_on_a_class(self, thing: ast.expr) -> bool:
        return is_super(thing) or name_of(thing) in self.classes

    def _families_of_self(self) -> dict[ast.AST, ast.ClassDef]:
        """For each `self`, the first of our classes that it is sure to inherit from."""
        families: dict[ast.AST, ast.ClassDef] = {}
        for routine in self.routines:
            node = routine.node
            if routine.owner and [a.arg for a in node.args.args[:1]] == ["self"]:
                nodes = walk(node.body)
                selves = [each for each in nodes if name_of(each) == "self"]
                is_plain = all(map(is_read, selves)) and not node.decorator_list
                if is_plain and not any(isinstance(each, Function) for each in nodes):
                    families |= dict.fromkeys(selves, self.ancestors(routine.owner)[-1])
        return families


def _set_in(definition: ast.ClassDef) -> Iterator[tuple[str, ast.AST]]:
    """What its body sets, or deals with by its plain name."""
    yield from ((name, definition) for name in class_scope_reads(definition))
    for member in definition.body:
        for node in [member] if isinstance(member, Function) else walk([member]):
            if name_of(node):
                yield name_of(node), node
