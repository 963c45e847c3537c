"""Parses the source of a board's modules, and makes sense of their imports."""

import ast
import warnings
from collections.abc import Iterator

from host_sim.errors import InputError

TOO_DEEP = "has a statement that is too long or too deeply nested"


def fault(path: str, node: ast.AST, advice: str) -> InputError:
    return InputError(f"{path}, line {getattr(node, 'lineno', 1)}: {advice}")


def parse_text(text: bytes, path: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, path)
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno or 1}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise InputError(f"{path} {TOO_DEEP}") from None
    except ValueError as error:
        raise InputError(f"{path} is not Python source: {error}") from None


def with_packages(module: str) -> Iterator[str]:
    """a, a.b, a.b.c: all that an import of the last one runs."""
    parts = module.split(".")
    return (".".join(parts[:count]) for count in range(1, len(parts) + 1))


def imported_module(node: ast.ImportFrom, path: str) -> str:
    """The full name of the module after `from`, in the file at this path."""
    package = path.split("/")[: -node.level] if node.level else []
    return ".".join([*package, *filter(None, [node.module])])
