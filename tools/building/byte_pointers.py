"""Lets a viper function reach the bytes of its arrays directly.

That goes for each local that is annotated as `bytes`, `bytearray` or `memoryview`. An index outside
the array goes the usual way, so it still counts from the end or raises.
"""

import ast

_BYTE_ARRAYS = "bytes", "bytearray", "memoryview"


def _statements(text: str) -> list[ast.stmt]:
    return ast.parse(text).body


class BytePointers(ast.NodeTransformer):
    """For a function that has its casts already."""

    def __init__(self, function: ast.FunctionDef) -> None:
        self.arrays = {
            ast.unparse(node.target)
            for node in ast.walk(function)
            if isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) in _BYTE_ARRAYS
        }

    def _is_byte(self, node: ast.expr) -> bool:
        return (
            isinstance(node, ast.Subscript)
            and ast.unparse(node.value) in self.arrays
            and not isinstance(node.slice, ast.Slice)
        )

    def is_read(self, node: ast.expr) -> bool:
        return self._is_byte(node) and isinstance(getattr(node, "ctx", None), ast.Load)

    def _name_and_test(self, node: ast.Subscript) -> tuple[str, str]:
        name, index = ast.unparse(node.value), ast.unparse(self.visit(node.slice))
        return name, f"uint(byte_index := int({index})) < {name}_size"

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if not self.is_read(node):
            return self.generic_visit(node)
        name, is_inside = self._name_and_test(node)
        text = f"{name}_bytes[byte_index] if {is_inside} else int({name}[byte_index])"
        return ast.parse(text, mode="eval").body

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        node.value = self.visit(node.value)
        target, name = node.targets[0], ast.unparse(node.targets[0])
        if name in self.arrays:
            pointer = f"{name}_bytes = ptr8({name}); {name}_size = uint(int(len({name})))"
            return [node, *_statements(pointer)]
        if not (isinstance(target, ast.Subscript) and self._is_byte(target)) or node.targets[1:]:
            return node
        name, is_inside = self._name_and_test(target)
        return _statements(
            f"byte_value = int({ast.unparse(node.value)})\n"
            f"if {is_inside}: {name}_bytes[byte_index] = byte_value\n"
            f"else: {name}[byte_index] = byte_value"
        )
