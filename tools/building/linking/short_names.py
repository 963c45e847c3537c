"""Gives attributes, arguments and top-level names the shortest names that keep them apart.

Each unit carries a table of its names, and MicroPython keeps every name on the heap for good.
So a build uses the same few for all three kinds, and for the attributes of unrelated classes.
"""

import ast
import builtins
import keyword
import string
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import chain, product

from tools.building.linking.kept_names import KeptNames
from tools.building.linking.pruning import class_scope_reads
from tools.building.linking.symbols import is_ours, is_symbol
from tools.building.scopes import Function, is_read, name_of, rename, walk

_LETTERS = string.ascii_letters + "_"
_MOST_ALIKE = 4  # methods of one unit; 1 would cost a small board most of a KiB
_ARGUMENTS = _LETTERS[:8]
UNNAMED = "__unnamed"  # ends the arguments whose names trimming.py takes out of the .mpy file
_BUILT_IN_CLASSES = {name for name, value in vars(builtins).items() if isinstance(value, type)}
Method = ast.FunctionDef | ast.AsyncFunctionDef


def short_names(taken: Container[str] = ()) -> Iterator[str]:
    pairs = map("".join, product(_LETTERS[:-1], _LETTERS + string.digits))
    return (n for n in chain(_LETTERS, pairs) if n not in taken and not keyword.iskeyword(n))


def _members(definition: ast.ClassDef) -> Iterator[ast.AST]:
    """The nodes that name a class's own methods and values."""
    for member in definition.body:
        if isinstance(member, Method):
            yield member
        elif isinstance(member, ast.Assign):
            yield from (target for target in member.targets if isinstance(target, ast.Name))


def _stores_on_self(definition: ast.ClassDef) -> Iterator[ast.Attribute]:
    for method in definition.body:
        if isinstance(method, Method) and [a.arg for a in method.args.args[:1]] == ["self"]:
            nodes = list(walk(method.body))
            if not any(type(n) is ast.ClassDef or vars(n).get("arg") == "self" for n in nodes):
                stores = (n for n in nodes if type(n) is ast.Attribute and type(n.ctx) is ast.Store)
                yield from (node for node in stores if name_of(node.value) == "self")


class AttributeNames:
    """Two attributes get different names if one object may have both."""

    def __init__(self, code: list[ast.stmt], kept: KeptNames) -> None:
        """It notes which object has what, while constructors are still in their classes."""
        self._kept = kept
        self._count(code)
        self._groups = self._groups_by_object()

    def _count(self, code: Iterable[ast.stmt]) -> None:
        self._nodes = list(walk(code))
        self._classes = [node for node in self._nodes if isinstance(node, ast.ClassDef)]
        self._uses = Counter(node.attr for node in self._nodes if type(node) is ast.Attribute)
        self._uses.update(name_of(n) for each in self._classes for n in _members(each))

    def shorten(self, units: list[list[ast.stmt]]) -> dict[str, str]:
        """Return the short name of each long one."""
        self._count(chain(*units))
        self._methods = [
            Counter(node.name for node in walk(unit) if isinstance(node, Method)) for unit in units
        ]
        fixed = {name for name in self._uses if not self._may_rename(name)}
        short: dict[str, str] = {}
        for name, _ in self._uses.most_common():
            if name not in fixed:
                groups = [group for group in self._groups if name in group]
                near = short if name in self._anywhere else set().union(self._anywhere, *groups)
                taken = {short.get(other, "") for other in near} | fixed
                taken |= self._crowded(name, short)
                free = (each for each in short_names(taken) if not self._kept.is_spelt(each))
                short[name] = next(free)
        for node in self._nodes:
            if isinstance(node, ast.Attribute):
                node.attr = short.get(node.attr, node.attr)
        for node in (node for each in self._classes for node in _members(each)):
            rename(node, short.get(name_of(node), name_of(node)))
        return short

    def _crowded(self, name: str, short: dict[str, str]) -> set[str]:
        """The short names that would leave a traceback with too many methods to choose from."""
        crowded = set()
        for methods in (each for each in self._methods if name in each):
            sharing = Counter(short[other] for other in methods if other in short)
            crowded |= {each for each, count in sharing.items() if count >= _MOST_ALIKE}
        return crowded

    def _may_rename(self, name: str) -> bool:
        return name in self._ours and not self._kept.keeps_attribute(name)

    def _groups_by_object(self) -> list[set[str]]:
        own: dict[ast.ClassDef, set[str]] = {}
        by_name = defaultdict(list)
        on_self: set[ast.AST] = set()
        unclear: set[str] = set()  # members that the class's own body deals with
        for each in self._classes:
            on_self.update(stores := list(_stores_on_self(each)))
            members = list(_members(each))
            own[each] = {*map(name_of, members), *(node.attr for node in stores)}
            by_name[each.name].append(each)
            others = walk(member for member in each.body if not isinstance(member, Method))
            unclear.update(
                class_scope_reads(each), (name_of(n) for n in others if n not in members)
            )
        stores = [n for n in self._nodes if type(n) is ast.Attribute and type(n.ctx) is ast.Store]
        self._anywhere = {node.attr for node in stores if node not in on_self}
        self._ours = self._anywhere.union(*own.values()) - unclear
        assigned = {name_of(n) for n in self._nodes if type(n) is ast.Name and not is_read(n)}

        def inherited(each: ast.ClassDef, seen: tuple[ast.ClassDef, ...] = ()) -> set[str]:
            names = set(own[each])
            for base in each.bases:
                name = name_of(base if not isinstance(base, ast.Attribute) else base.value)
                is_plain = is_symbol(name) or name in _BUILT_IN_CLASSES
                if not is_plain or name in assigned or (is_ours(name) and name != name_of(base)):
                    return set(self._uses)  # it may inherit from anything
                for parent in by_name[name]:
                    names |= set() if parent in seen else inherited(parent, (*seen, each))
            return names

        return list(map(inherited, self._classes)) if self._kept.may_share else [set(self._uses)]


def shorten_locals(statements: Iterable[ast.stmt], kept: KeptNames) -> None:
    """Arguments get no names or short ones. Other locals get long ones, which no file holds."""
    for statement in statements:
        if isinstance(statement, ast.ClassDef):
            shorten_locals(statement.body, kept)
        elif isinstance(statement, Method):
            _shorten_function(statement, kept)


def _shorten_function(function: Method, kept: KeptNames) -> None:
    nodes = list(walk(function.body))
    if any(isinstance(node, Function | ast.ClassDef | ast.Global) for node in nodes):
        return  # an inner scope may use the same names for something else
    arguments = [*function.args.posonlyargs, *function.args.args]
    others = {n.arg for n in walk([function.args]) if type(n) is ast.arg and n not in arguments}
    others |= {a.arg for a in arguments if a.arg != "self" and kept.keeps_argument(a.arg)}
    stored = {name_of(node) for node in nodes if type(node) is ast.Name and not is_read(node)}
    new = {name: f"{name}__" for name in stored - others if len(name) < 3}
    taken = {*others, *map(name_of, nodes)} - {*new, *(a.arg for a in arguments)} | others
    free = (name for name in _ARGUMENTS if name not in taken)
    takes_keywords = function.args.kwonlyargs or function.args.kwarg or kept.gets_keywords(function)
    is_unnamed = not takes_keywords and others.isdisjoint(a.arg for a in arguments)
    for argument in arguments:
        if is_unnamed:
            new[argument.arg] = argument.arg + UNNAMED
        elif argument.arg not in others and argument.arg != "self":
            new[argument.arg] = next(free, f"{argument.arg}__")
        argument.arg = new.get(argument.arg, argument.arg)
    for node in nodes:
        rename(node, new.get(name_of(node), name_of(node)))
