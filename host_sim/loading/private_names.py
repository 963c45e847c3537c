"""Keeps CPython from mangling `self.__name`, since MicroPython does not.

CPython mangles nothing in a class whose name is all underscores. So each class is compiled under
such a name, and gets its own back afterwards.
"""

import ast
import re
from types import CodeType
from typing import Any

_SHORTEST = 200  # underscores, which no name or text of a program has


class PlainClasses(ast.NodeTransformer):
    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def visit_ClassDef(self, node: ast.ClassDef) -> list[ast.stmt]:
        self.generic_visit(node)
        blank = "_" * (_SHORTEST + len(self._names))
        self._names[blank], node.name = node.name, blank
        naming = ast.parse(f"{self._names[blank]} = {blank}; del {blank}").body
        for part in (part for statement in naming for part in ast.walk(statement)):
            ast.copy_location(part, node)
        return [node, *naming]

    def named_again(self, code: CodeType) -> CodeType:
        return code.replace(
            co_name=self._restored(code.co_name),
            co_qualname=self._restored(code.co_qualname),
            co_consts=tuple(map(self._restored, code.co_consts)),
        )

    def _restored(self, constant: Any) -> Any:
        if isinstance(constant, CodeType):
            return self.named_again(constant)
        if isinstance(constant, str) and "_" * _SHORTEST in constant:
            return re.sub(r"[^.]+", lambda part: self._names.get(part[0], part[0]), constant)
        return constant
