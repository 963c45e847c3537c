"""Puts the body of a function in the place of a call."""

import ast
import copy
from collections.abc import Callable, Iterator
from itertools import count, takewhile

from tools.building.linking.folding.order import Effects, head_of, steps_of
from tools.building.linking.folding.survey import Routine, is_literal
from tools.building.linking.folding.unset_locals import may_read_unset_local
from tools.building.linking.symbols import is_symbol
from tools.building.scopes import Comprehension, is_read, name_of, rename, walk

Bindings = dict[str, ast.expr]  # each parameter's argument, in the order of their evaluation

_BORROWED = "borrowed_"  # starts the locals that a function has for the bodies put into it
_MOST_LOCALS = 16  # a further one takes two bytes to use


def locals_of(function: ast.FunctionDef) -> list[str]:
    nodes = walk([function.args, *function.body])
    names = (
        name_of(n) or vars(n).get("arg")
        for n in nodes
        if not is_read(n) and type(n) is not ast.keyword
    )
    return [name for name in dict.fromkeys(names) if name and not is_symbol(name)]


def sole_expression(function: ast.FunctionDef, is_used: bool) -> ast.expr | None:
    """All that it does, if that can stand for a call whose value `is_used`, or is not."""
    match [statement for statement in function.body if type(statement) is not ast.Pass]:
        case [ast.Return(value=value)]:
            return value
        case [ast.Expr(value=value)] if not is_used:
            return value
    return None


def bind(callee: Routine, call: ast.Call, caller: Routine) -> Bindings | None:
    """None unless the body would mean the same in the caller, and allocate no more."""
    signature, given = callee.node.args, callee.arguments_in(call)
    names = [argument.arg for argument in signature.args]
    if signature.vararg or signature.kwarg or signature.kwonlyargs or signature.posonlyargs:
        return None
    bound = dict(zip(names, given, strict=False)) | {k.arg or "": k.value for k in call.keywords}
    if len(bound) < len(given) + len(call.keywords) or ast.Starred in map(type, given):
        return None
    bound |= {
        n: d for n, d in zip(names[::-1], signature.defaults[::-1], strict=False) if n not in bound
    }
    nodes, own = walk(callee.node.body), set(locals_of(callee.node))
    built_in = {name_of(node) for node in nodes if is_read(node)} - own
    if set(bound) != set(names) or not built_in.isdisjoint(locals_of(caller.node)):
        return None
    for inner in (node for node in nodes if isinstance(node, Comprehension)):
        inside = set(walk([inner])) - set(walk([inner.generators[0].iter]))
        outside = {*names, *(name_of(node) for node in nodes if node not in inside)}
        if own & outside & set(map(name_of, inside)):
            return None  # the caller would allocate a cell for it, at every call
    return bound


class _Rewriter(ast.NodeTransformer):
    """Gives a body's locals new names, or puts values in their place."""

    def __init__(self, values: Bindings, names: dict[str, str]) -> None:
        self._values = values
        self._names = names

    def visit(self, node: ast.AST) -> ast.AST:
        name = name_of(node)
        if name in self._values:
            value = self._values[name]
            return copy.deepcopy(value) if type(value) is ast.Name else value
        rename(node, self._names.get(name, name))
        return self.generic_visit(node)


def substituted(body: ast.expr, bound: Bindings, effects: Effects) -> ast.expr | None:
    """A copy of the body with the arguments written in, if they would have the same values."""
    if any(isinstance(node, Comprehension | ast.NamedExpr) for node in walk([body])):
        return None
    others = {name: value for name, value in bound.items() if not effects.is_steady(value)}
    reads = [name_of(node) for node in walk([body]) if name_of(node) in others]
    if sorted(reads) != sorted(others):
        return None
    if all(effects.only_reads(step) for value in others.values() for step in steps_of(value)):
        early = takewhile(effects.only_reads, steps_of(body))
        is_same = set(others) <= {name_of(step) for step in early if step}
    else:
        early = takewhile(lambda step: step and effects.is_steady(step), steps_of(body))
        is_same = [name_of(step) for step in early if step and name_of(step) in others] == [*others]
    result = _Rewriter(bound, {}).visit(copy.deepcopy(body)) if is_same else None
    return result if isinstance(result, ast.expr) else None


def _blocks_in(statement: ast.AST) -> Iterator[list[ast.stmt]]:
    for part in (statement, *vars(statement).get("handlers", ())):
        yield from (vars(part)[k] for k in ("body", "orelse", "finalbody") if vars(part).get(k))


def _without_returns(block: list[ast.stmt], keep: Callable[[ast.expr], list[ast.stmt]]) -> None:
    for statement in list(block):
        if isinstance(statement, ast.Return):
            place = block.index(statement)
            block[place:] = [*keep(statement.value or ast.Constant(None)), ast.Break()]
            return
        for inner in _blocks_in(statement):
            _without_returns(inner, keep)


def _store(name: str, value: ast.expr) -> list[ast.stmt]:
    return [ast.Assign([ast.Name(name, ast.Store())], value)]


def _discard(value: ast.expr) -> list[ast.stmt]:
    return (
        []
        if is_literal(value) or name_of(value).startswith((_BORROWED, "self"))
        else [ast.Expr(value)]
    )


class BodyWriter:
    """Writes into one function the bodies of those that have no other call."""

    def __init__(
        self, caller: Routine, callee_of: Callable[[ast.AST], Routine | None], effects: Effects
    ) -> None:
        self._caller = caller
        self._callee_of = callee_of
        self._effects = effects
        self.written: list[Routine] = []

    def write(self, block: list[ast.stmt], is_last: bool) -> None:
        """`is_last` says that the function ends with this block."""
        place = 0
        while place < len(block):
            statement = block[place]
            ends = is_last and statement is block[-1]
            if new := self._expanded(statement, ends):
                block[place : place + 1] = new
                place += len(new) - (new[-1] is statement)
                continue
            for inner in () if type(statement) is ast.FunctionDef else _blocks_in(statement):
                self.write(inner, ends and type(statement) is ast.If)
            place += 1

    def _expanded(self, statement: ast.stmt, ends: bool) -> list[ast.stmt]:
        """With the first call written out that nothing but steady values comes before."""
        head = head_of(statement)
        steps = list(takewhile(bool, steps_of(head))) if head else []
        for place, call in enumerate(steps):
            if isinstance(call, ast.Call) and (callee := self._callee_of(call)):
                before = set(steps[:place]) - set(walk([call]))
                bound = bind(callee, call, self._caller)
                if bound is not None and all(s and self._effects.is_steady(s) for s in before):
                    if new := self._in_place_of(call, callee, bound, statement, ends):
                        self.written.append(callee)
                        return new
        return []

    def _in_place_of(
        self, call: ast.Call, callee: Routine, bound: Bindings, statement: ast.stmt, ends: bool
    ) -> list[ast.stmt]:
        body, head = callee.node.body, head_of(statement)
        nodes = walk(body)
        returns = [node for node in nodes if isinstance(node, ast.Return)]
        is_unused = type(statement) is ast.Expr and head is call
        may_return = type(statement) is ast.Return and head is call
        may_return |= is_unused and ends and not any(each.value for each in returns)
        loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
        if not may_return and ast.Return in map(type, walk(loops)):
            return []
        if not may_return and ast.ImportFrom in map(type, nodes):
            return []  # its locals would keep a module from being forgotten
        if may_read_unset_local(callee.node):
            return []
        stored = {name_of(node) for node in nodes if not is_read(node)}
        values = {n: v for n, v in bound.items() if n not in stored and self._effects.is_steady(v)}
        in_use = set(map(name_of, walk([head or call])))
        free = (name for n in count() if (name := f"{_BORROWED}{n}") not in in_use)
        names = {name: next(free) for name in locals_of(callee.node) if name not in values}
        if len({*locals_of(self._caller.node), *names.values()}) > _MOST_LOCALS:
            return []
        _Rewriter(values, names).visit(ast.Module(body, []))
        start = [s for name in bound if name in names for s in _store(names[name], bound[name])]
        last = body[-1]
        if may_return:
            return [*start, *body, *([] if is_unused else [ast.Return()])]
        if returns in ([], [last]):
            value = (last.value if isinstance(last, ast.Return) else None) or ast.Constant(None)
            start += body[: len(body) - len(returns)]
        else:
            value = ast.Name(result := next(free), ast.Load())
            body.append(ast.Return())
            _without_returns(body, _discard if is_unused else lambda each: _store(result, each))
            start.append(ast.While(ast.Constant(True), body, []))
        if is_unused:
            return start + _discard(value) or [ast.Pass()]
        replace(self._caller.node, call, value)
        return [*start, statement]


def replace(tree: ast.AST, old: ast.expr, new: ast.expr) -> None:
    for node in walk([tree]):
        for field, value in ast.iter_fields(node):
            if value is old:
                return setattr(node, field, new)
            if isinstance(value, list) and old in value:
                value[value.index(old)] = new
                return None
    raise LookupError("the call is not in this function")
