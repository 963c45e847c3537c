"""Fits a function for the viper emitter, which works on machine integers and needs to be told.

It is for functions whose arithmetic is all on small integers.
"""

import ast

from tools.building.byte_pointers import BytePointers

_ORDERINGS = ast.Lt, ast.LtE, ast.Gt, ast.GtE
_EQUALITIES = ast.Eq, ast.NotEq


class NotForViperError(Exception):
    """Viper would mix up an integer and an object here, and say nothing."""


def _cast(kind: str, value: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(kind, ast.Load()), [value], [])


def _kind_of(annotation: ast.expr | None) -> str:
    return annotation.id if isinstance(annotation, ast.Name) else ""


class _Caster(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef, pointers: BytePointers) -> None:
        self._pointers = pointers
        self._returns = _kind_of(function.returns)
        self.integers = {
            each.arg for each in function.args.args if _kind_of(each.annotation) == "int"
        }
        for _ in function.body:  # one local may make the next an integer
            for node in ast.walk(function):
                if (
                    isinstance(node, ast.AugAssign)
                    or isinstance(node, ast.AnnAssign)
                    and _kind_of(node.annotation) == "int"
                ):
                    self._note(node.target)
                elif isinstance(node, ast.Assign) and self._is_integer(node.value):
                    self._note(*node.targets)
                elif isinstance(node, ast.For) and _is_range(node.iter):
                    self._note(node.target)

    def _note(self, *targets: ast.expr) -> None:
        self.integers |= {target.id for target in targets if isinstance(target, ast.Name)}

    def _is_integer(self, node: ast.expr) -> bool:
        match node:
            case ast.Name(name):
                return name in self.integers
            case ast.Constant(value):
                return type(value) is int
            case ast.UnaryOp(operator):
                return not isinstance(operator, ast.Not)
            case ast.IfExp(_, first, second):
                return self._is_integer(first) or self._is_integer(second)
            case ast.Call(ast.Name("int")):
                return True
        return isinstance(node, ast.BinOp) or _is_choice(node) or self._pointers.is_read(node)

    def _integer(self, node: ast.expr) -> ast.expr:
        return node if self._is_integer(node) else _cast("int", node)

    def _test(self, node: ast.expr) -> ast.expr:
        """In a condition, `and`, `or` and `not` only jump, and so may join any types."""
        if isinstance(node, ast.BoolOp):
            node.values = [self._test(value) for value in node.values]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self._test(node.operand)
        else:
            node = self.visit(node)
        return node

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        """Only in a tuple does an integer become an object that `%` can format."""
        for each in ast.walk(node):
            match each:
                case ast.BinOp(ast.Constant(str())) if not isinstance(each.right, ast.Tuple):
                    each.right = ast.Tuple([each.right], ast.Load())
        return node

    def visit_If(self, node: ast.If | ast.While) -> ast.AST:
        test, node.test = node.test, ast.Constant(None)
        self.generic_visit(node)
        node.test = self._test(test)
        return node

    visit_While = visit_If

    def visit_BoolOp(self, node: ast.AST) -> ast.AST:
        raise NotForViperError

    visit_NamedExpr = visit_Lambda = visit_comprehension = visit_BoolOp

    def visit_IfExp(self, node: ast.IfExp) -> ast.AST:
        if not self._is_integer(node):
            raise NotForViperError
        first, second = (self._integer(self.visit(each)) for each in (node.body, node.orelse))
        return ast.IfExp(self._test(node.test), first, second)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if _is_range(node):
            node.args = [self._integer(each) for each in node.args]
        elif _is_choice(node):
            first, second = map(self._integer, node.args)
            order = ast.Lt() if _kind_of(node.func) == "min" else ast.Gt()
            return ast.IfExp(ast.Compare(first, [order], [second]), first, second)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        left, right = (self._integer(self.visit(each)) for each in (node.left, node.right))
        return ast.BinOp(left, node.op, right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        if isinstance(node.op, ast.Not):
            return ast.IfExp(self._test(node.operand), ast.Constant(False), ast.Constant(True))
        return ast.UnaryOp(node.op, self._integer(self.visit(node.operand)))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        if isinstance(node.ops[0], _ORDERINGS) or (
            isinstance(node.ops[0], _EQUALITIES) and any(map(self._is_integer, sides))
        ):
            node.left, *node.comparators = map(self._integer, sides)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        value = ast.parse(ast.unparse(node.target), mode="eval").body
        return self.visit_Assign(ast.Assign([node.target], ast.BinOp(value, node.op, node.value)))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return (
            self.visit_Assign(ast.Assign([node.target], node.value)) if node.value else ast.Pass()
        )

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        if any(_kind_of(target) in self.integers for target in node.targets):
            node.value = self._integer(node.value)
            return node
        return self._and_casts(node, node.targets[0])

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        if not _is_range(node.iter):
            node.body.insert(0, self._and_casts(ast.Pass(), node.target))
        return node

    def _and_casts(self, statement: ast.stmt, target: ast.expr) -> ast.stmt:
        """Unpacking and looping give objects, which go through a variable of their own."""
        body = [statement]
        for each in target.elts if isinstance(target, ast.Tuple) else [target]:
            if isinstance(each, ast.Name) and each.id in self.integers:
                body += ast.parse(f"{each.id} = int({each.id}_object)").body
                each.id += "_object"
        return ast.If(ast.Constant(True), body, []) if body[1:] else statement

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        if node.value and self._returns in ("int", "bool"):
            node.value = _cast(self._returns, node.value)
        return node


def _is_range(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and _kind_of(node.func) == "range"


def _is_choice(node: ast.expr) -> bool:
    """A `min` or `max` of two values that may safely be worked out twice."""
    if not (isinstance(node, ast.Call) and _kind_of(node.func) in ("min", "max")):
        return False
    calls = (each for each in ast.walk(node) if isinstance(each, ast.Call) and each is not node)
    return len(node.args) == 2 and all(_kind_of(each.func) == "int" for each in calls)


class _OneByOne(ast.NodeTransformer):
    """Takes `a, b = c, d` apart, so that each name gets a type of its own."""

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.Assign]:
        targets, values = node.targets[0], node.value
        if not (isinstance(targets, ast.Tuple) and isinstance(values, ast.Tuple)):
            return node
        for index, target in enumerate(targets.elts):
            later = (each for value in values.elts[index + 1 :] for each in ast.walk(value))
            if ast.unparse(target) in map(ast.unparse, later):
                raise NotForViperError
        return [
            ast.Assign([each], value) for each, value in zip(targets.elts, values.elts, strict=True)
        ]


def as_viper(function: ast.FunctionDef) -> str:
    """Its source with the casts put in. This changes `function`."""
    if function.args.defaults:
        raise NotForViperError
    _OneByOne().visit(function)
    pointers = BytePointers(function)
    _Caster(function, pointers).generic_visit(function)
    pointers.generic_visit(ast.fix_missing_locations(function))
    for argument in function.args.args:
        if _kind_of(argument.annotation) != "int":
            argument.annotation = None
    if _kind_of(function.returns) not in ("int", "bool"):
        function.returns = None
    return "@micropython.viper\n" + ast.unparse(ast.fix_missing_locations(function))
