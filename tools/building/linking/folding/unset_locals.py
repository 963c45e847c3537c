"""Tells whether a function may read a local before it has assigned it.

That raises NameError. Written into its caller, the body would find a value instead: that of the
last pass of a loop, or that of another body which borrowed the same local.
"""

import ast

from tools.building.scopes import defined_names, is_read, module_level, name_of


def may_read_unset_local(function: ast.FunctionDef) -> bool:
    parameters = {argument.arg for argument in function.args.args}
    paths = _Paths()
    paths.follow(function.body, set(defined_names(function.body)) - parameters)
    return paths.reads_unset


class _Paths:
    """Follows every way through a body, with the locals that may still be unset."""

    def __init__(self) -> None:
        self.reads_unset = False
        self._unset_at_breaks: list[set[str]] = []  # for each loop that we are in

    def follow(self, block: list[ast.stmt], unset: set[str]) -> set[str]:
        """Return those that may be unset at the block's end: none, if it is never reached."""
        for statement in block:
            unset = self._after(statement, unset)
        return unset

    def _after(self, statement: ast.stmt, unset: set[str]) -> set[str]:
        match statement:
            case ast.If(test, body, orelse):
                self._read(test, unset)
                return self.follow(body, unset) | self.follow(orelse, unset)
            case ast.While(test, body, orelse):
                self._read(test, unset)
                is_endless = isinstance(test, ast.Constant) and test.value
                at_breaks = self._loop(body, unset)
                return at_breaks if is_endless else at_breaks | self.follow(orelse, unset)
            case ast.For(target, values, body, orelse):
                self._read(values, unset)
                return self._loop(body, self._assign(target, unset)) | self.follow(orelse, unset)
            case ast.Try(body, handlers, orelse, finalbody):
                after = self.follow([*body, *orelse], unset)
                # The body may fail before it has assigned anything.
                for handler in handlers:
                    self._read(handler.type or ast.Pass(), unset)
                    after = after | self.follow(handler.body, unset - {name_of(handler)})
                return after & self.follow(finalbody, unset)
            case ast.With(items, body):
                for item in items:
                    self._read(item.context_expr, unset)
                    unset = self._assign(item.optional_vars or ast.Pass(), unset)
                self.follow(body, unset)
                return unset  # it may swallow an exception from the body's first line
            case ast.Assign(targets, value):
                self._read(value, unset)
                for target in targets:
                    unset = self._assign(target, unset)
                return unset
            case ast.ImportFrom():
                return unset - set(defined_names([statement]))
            case ast.Break():
                self._unset_at_breaks[-1] |= unset
                return set()
            case ast.Return() | ast.Raise() | ast.Continue():
                self._read(statement, unset)
                return set()
        self._read(statement, unset)
        return unset

    def _loop(self, body: list[ast.stmt], unset: set[str]) -> set[str]:
        """Return those that may be unset at a `break`. The first pass has the most of them."""
        self._unset_at_breaks.append(set())
        self.follow(body, unset)
        return self._unset_at_breaks.pop()

    def _assign(self, target: ast.AST, unset: set[str]) -> set[str]:
        names = module_level([target])  # `row[n] = 0` reads two
        self.reads_unset |= any(is_read(node) and name_of(node) in unset for node in names)
        return unset - set(defined_names([target]))

    def _read(self, node: ast.AST, unset: set[str]) -> None:
        """Each name in it counts: `x += 1` and `del x` need a value, and `:=` may be skipped."""
        self.reads_unset |= not unset.isdisjoint(map(name_of, module_level([node])))
