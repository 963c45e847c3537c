"""Writes constants in where they are used, and drops the branches that they switch off."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from tools.building.linking.symbols import Module, home_of, is_ours, late_module, own_name
from tools.building.scopes import is_read, name_of, walk

_PARTS = (
    ast.Constant, ast.Name, ast.Load, ast.Tuple, ast.BinOp, ast.UnaryOp, ast.BoolOp,
    ast.operator, ast.unaryop, ast.boolop,
)  # fmt: skip
_SMALL_INTEGERS = range(-(2**30), 2**30)
_UNKNOWN = object()


def _literal(value: object) -> ast.expr:
    return ast.parse(repr(value), mode="eval").body


def _has_identity(value: object) -> bool:
    return not (isinstance(value, int) and value in _SMALL_INTEGERS)


class Constants:
    """`NAME = const(1 + 2)`, or a NAME for bytes, text or a tuple, that is set only once."""

    def __init__(self, load: Callable[[str], Module], overrides: Mapping[str, int]) -> None:
        self._load = load
        self._overrides = overrides
        self._definitions: dict[str, dict[str, ast.stmt]] = {}
        self._values: dict[str, object] = {}
        self._variables: set[str] = set()
        self.overridden: set[str] = set()

    def write_numbers_in(self, module: Module) -> None:
        self._definitions_of(module.name)
        _Writer(self._value, lambda value: not _has_identity(value)).write(module)

    def write_the_rest_in(
        self, modules: list[Module], outside: Iterable[ast.AST], exported: Iterable[str]
    ) -> None:
        """But for those where `is` could tell a copy from the original."""
        self._variables = self._compared(modules, outside, exported)
        self._keep_apart()
        self._values = {}
        for module in modules:
            _Writer(self._value, lambda value: True).write(module)

    def _definitions_of(self, module: str) -> dict[str, ast.stmt]:
        if module not in self._definitions:
            body = self._load(module).body
            nodes = walk(body)
            times_set = Counter(name_of(node) for node in nodes if not is_read(node))
            self._definitions[module] = {
                name: statement
                for statement in body
                if times_set[name := _defined_by(statement)] == 1
            }
        return self._definitions[module]

    def _definition(self, symbol: str) -> ast.stmt | None:
        return self._definitions_of(home_of(symbol)).get(symbol) if is_ours(symbol) else None

    def _value(self, symbol: str) -> object:
        if symbol not in self._values:
            self._values[symbol] = _UNKNOWN
            self._values[symbol] = self._evaluate(symbol)
        return self._values[symbol]

    def _evaluate(self, symbol: str) -> object:
        node = self._definition(symbol)
        if not isinstance(node, ast.Assign) or symbol in self._variables:
            return _UNKNOWN
        if not vars(node).get("is_const"):  # a plain `LEVEL = 1` may be meant to change
            is_text = isinstance(vars(node.value).get("value"), str | bytes)
            if not own_name(symbol).isupper() or not (is_text or type(node.value) is ast.Tuple):
                return _UNKNOWN
        if own_name(symbol) in self._overrides:
            self.overridden.add(own_name(symbol))
            node.value = _literal(self._overrides[own_name(symbol)])
        parts = list(walk([node.value]))
        if not all(isinstance(part, _PARTS) for part in parts):
            return _UNKNOWN
        known = {name: self._value(name) for name in map(name_of, parts) if name}
        if _UNKNOWN in known.values():
            return _UNKNOWN
        expression = ast.fix_missing_locations(ast.Expression(node.value))
        try:
            return eval(compile(expression, symbol, "eval"), {}, known)
        except (ArithmeticError, TypeError, ValueError):
            return _UNKNOWN  # the board will say so, as it does for the source

    def _compared(
        self, modules: list[Module], outside: Iterable[ast.AST], exported: Iterable[str]
    ) -> set[str]:
        nodes = [node for module in modules for part in module.body for node in walk([part])]
        readings = Counter([*exported, *(name_of(node) for node in nodes if is_read(node))])
        readings.update(a.name for n in nodes if late_module(n) for a in vars(n)["names"])
        compared: set[str] = set()
        for node in (*nodes, *walk(outside)):
            if isinstance(node, ast.Compare) and {ast.Is, ast.IsNot} & set(map(type, node.ops)):
                sides = [node.left, *node.comparators]
                named = {name for name in map(name_of, sides) if self._value(name) is not _UNKNOWN}
                if named or any(map(self._is_unique, sides)):
                    compared |= named
                else:  # any of them may be on both sides
                    compared.update(name for name, count in readings.items() if count > 1)
        return {name for name in compared if self._value(name) is not _UNKNOWN}

    def _is_unique(self, side: ast.expr) -> bool:
        """Whether it is plainly something else than a constant of ours."""
        if isinstance(side, ast.Call):
            return name_of(side.func) == "type"
        node = self._definition(name_of(side))
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
            maker = name_of(node.value.func)
            return maker == "object" or isinstance(self._definition(maker), ast.ClassDef)
        return isinstance(side, ast.Constant) or isinstance(node, ast.FunctionDef | ast.ClassDef)

    def _keep_apart(self) -> None:
        """The compiler makes one object of all equal constants in a file."""
        values = {name: self._value(name) for part in self._definitions.values() for name in part}
        for symbol in self._variables:
            value, node = values[symbol], self._definition(symbol)
            twins = {home_of(other) for other in values if values[other] == value}
            if len(twins) > 1 and isinstance(node, ast.Assign) and type(value) in (tuple, bytes):
                between = ast.Call(ast.Name("list", ast.Load()), [node.value], [])
                node.value = ast.Call(ast.Name(type(value).__name__, ast.Load()), [between], [])


def _defined_by(statement: ast.stmt) -> str:
    if isinstance(statement, ast.Assign):
        return name_of(statement.targets[0]) if len(statement.targets) == 1 else ""
    return name_of(statement)


def _shapes_its_function(nodes: Iterable[ast.AST]) -> bool:
    """Even where it never runs."""
    kinds = (ast.Yield, ast.YieldFrom, ast.Await, ast.Global, ast.Nonlocal)
    return any(isinstance(part, kinds) for node in nodes for part in walk([node]))


class _Writer(ast.NodeTransformer):
    def __init__(self, value: Callable[[str], object], wanted: Callable[[object], bool]) -> None:
        self._value = value
        self._wanted = wanted

    def write(self, module: Module) -> None:
        module.body = self.visit(ast.Module(module.body, [])).body

    def visit_Name(self, node: ast.Name) -> ast.AST:
        value = self._value(node.id) if is_read(node) and is_ours(node.id) else _UNKNOWN
        return node if value is _UNKNOWN or not self._wanted(value) else _literal(value)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Not) and isinstance(node.operand, ast.Constant):
            return ast.Constant(not node.operand.value)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        while len(node.values) > 1 and isinstance(first := node.values[0], ast.Constant):
            decides = bool(first.value) == isinstance(node.op, ast.Or)
            if decides and _shapes_its_function(node.values):
                break
            node.values = [first] if decides else node.values[1:]
        return node if len(node.values) > 1 else node.values[0]

    def visit_If(self, node: ast.If | ast.IfExp) -> object:
        self.generic_visit(node)
        if not isinstance(node.test, ast.Constant):
            return node
        if _shapes_its_function([node]):  # hide the value, or mpy-cross would drop the branch
            node.test = _literal([0] if node.test.value else [])
            return node
        return (node.body if node.test.value else node.orelse) or ast.Pass()

    visit_IfExp = visit_If
