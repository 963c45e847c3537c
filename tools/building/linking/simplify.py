"""Rewrites one module in fewer kinds of statement, without changing what it does."""

import ast

from tools.building.linking.link_rules import is_for_type_checking
from tools.building.scopes import defined_names, module_level, name_of
from tools.building.sources import MOVED_MODULE, imported_module


def simplified(tree: ast.Module) -> ast.Module:
    ast.fix_missing_locations(_Simplifier().visit(tree))
    return tree


def without_old_names(tree: ast.Module, path: str) -> ast.Module:
    """A package less its code that serves moved modules. The linker resolves those itself."""

    def serves(statement: ast.stmt) -> bool:
        imports = (node for node in ast.walk(statement) if isinstance(node, ast.ImportFrom))
        if any(imported_module(node, path) == MOVED_MODULE for node in imports):
            return True
        return not tainted.isdisjoint(map(name_of, module_level([statement])))

    tainted: set[str] = set()
    while serving := [statement for statement in tree.body if serves(statement)]:
        tainted.update(defined_names(serving))
        tree.body = [statement for statement in tree.body if statement not in serving]
    return tree


def _template(text: ast.JoinedStr, values: list[ast.expr]) -> str:
    template = ""
    for part in text.values:
        if isinstance(part, ast.FormattedValue):
            values.append(part.value)
            template += "{" + (f"!{chr(part.conversion)}" if part.conversion > 0 else "")
            if isinstance(part.format_spec, ast.JoinedStr):
                template += ":" + _template(part.format_spec, values)
            template += "}"
        else:
            template += ast.literal_eval(part).replace("{", "{{").replace("}", "}}")
    return template


class _Simplifier(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if getattr(node, "body", None) == [] and not isinstance(node, ast.Module):
            vars(node)["body"] = [ast.Pass()]
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        """Of all annotations only this fact stays: that the argument is an exception."""
        kind = ast.unparse(node.annotation).strip("'") if node.annotation else ""
        vars(node).update(annotation=None, is_error=kind.endswith(("Exception", "Error")))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return self.generic_visit(ast.copy_location(plain, node))

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return ast.Pass() if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        return ast.Pass() if is_for_type_checking(node) else self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        """mpy-cross drops `assert` along with the line numbers."""
        error = ast.Call(ast.Name("AssertionError", ast.Load()), [node.msg] if node.msg else [], [])
        check = ast.If(ast.UnaryOp(ast.Not(), node.test), [ast.Raise(error)], [])
        return self.generic_visit(ast.copy_location(check, node))

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(True) if node.id == "__debug__" else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """As MicroPython does it. Its f-strings could not hold the constants that we write in."""
        values: list[ast.expr] = []
        method = ast.Attribute(ast.Constant(_template(node, values)), "format", ast.Load())
        return self.generic_visit(ast.copy_location(ast.Call(method, values, []), node))
