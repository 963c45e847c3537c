"""In which order an expression is evaluated, and what may change places with what."""

import ast
from collections.abc import Iterable, Iterator

from tools.building.linking.folding.survey import is_literal
from tools.building.linking.symbols import is_symbol
from tools.building.scopes import Function, name_of

_IN_TURN = (
    ast.Attribute, ast.Subscript, ast.Slice, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.List, ast.Name,
    ast.Constant,
)  # fmt: skip


def steps_of(node: ast.expr) -> Iterator[ast.expr | None]:
    """Each part once it has its value. None comes before what is not sure to run in this order."""
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    sure = len(parts)
    if isinstance(node, ast.Call):
        parts += [keyword.value for keyword in node.keywords]
        sure = len(parts)
    elif isinstance(node, ast.BoolOp | ast.IfExp | ast.Compare):
        sure = 2 if isinstance(node, ast.Compare) else 1
    elif not isinstance(node, _IN_TURN):
        parts = []
        yield None
    for place, part in enumerate(parts):
        yield from [None] * (place == sure)
        yield from steps_of(part)
    yield node


def head_of(statement: ast.stmt) -> ast.expr | None:
    """What it evaluates first, and once."""
    if isinstance(statement, ast.If | ast.For):
        return statement.test if isinstance(statement, ast.If) else statement.iter
    return statement.value if isinstance(statement, ast.Expr | ast.Assign | ast.Return) else None


class Effects:
    def __init__(self, nodes: Iterable[ast.AST]) -> None:
        """`nodes` are those of the whole program."""
        self.changing: set[str] = set()
        self._properties: set[str] = set()
        self._has_operators = False
        for node in nodes:
            if isinstance(node, ast.Global | ast.Nonlocal):
                self.changing.update(node.names)
            elif isinstance(node, ast.NamedExpr):
                self.changing.add(node.target.id)
            elif isinstance(node, Function) and not is_symbol(name := name_of(node)):
                self._properties.update([name] if vars(node).get("decorator_list") else [])
                self._has_operators |= name.startswith("__") and name != "__init__"
            elif isinstance(node, ast.Call) and name_of(node.func) == "property":
                self._has_operators = True
            elif is_symbol(name_of(node)) and name_of(node).startswith(("machine:mem", "stm:mem")):
                self.changing.add(name_of(node))  # reading a register may be an act

    def is_steady(self, node: ast.expr) -> bool:
        """Whether no call can change its value."""
        return is_literal(node) or (type(node) is ast.Name and node.id not in self.changing)

    def only_reads(self, step: ast.expr | None) -> bool:
        """Of this one step, without its parts."""
        if step is None or isinstance(step, ast.Name | ast.Constant):
            return step is not None and self.is_steady(step)
        if self._has_operators or vars(step).get("attr") in self._properties:
            return False
        return isinstance(step, (*_IN_TURN, ast.Compare, ast.BoolOp, ast.IfExp))
