"""Compiles the files of a `--main` program for CPython."""

import ast
import re
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import cast

from host_sim.errors import InputError
from host_sim.mpy_cross_runner import has_mpy_cross, run_mpy_cross
from host_sim.pc_files import read_source


def compile_own_code(path: Path) -> CodeType:
    """With changes, so that no loop can hold time up and no `except` can catch a halt.

    The code needs `__spin__` and `__unwinding__` among its built-ins.
    """
    try:
        source = read_source(path)
    except InputError as error:  # it is imported by a program that is running already
        raise SyntaxError(str(error)) from None
    tree = cast(ast.Module, compile(source, path, "exec", ast.PyCF_ONLY_AST))
    if has_mpy_cross() and (refusal := _refusal_of_micropython(source)):
        line, reason = refusal
        text = b"".join(source.splitlines()[line - 1 : line]).decode(errors="replace")
        raise SyntaxError(f"MicroPython refuses this: {reason}", (str(path), line, None, text))
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While):
            spin = ast.Call(ast.Name("__spin__", ast.Load()), [], [])
            node.test = ast.copy_location(ast.BoolOp(ast.And(), [spin, node.test]), node.test)
        elif isinstance(node, ast.Try):
            unwinding = ast.Name("__unwinding__", ast.Load())
            node.handlers.insert(0, ast.ExceptHandler(unwinding, None, [ast.Raise()]))
    return compile(ast.fix_missing_locations(tree), path, "exec")


@lru_cache(maxsize=64)
def _refusal_of_micropython(source: bytes) -> tuple[int, str] | None:
    """The line and the reason, if a board would not compile it."""
    _, errors = run_mpy_cross(source, "program.py", "-march=armv6m")
    found = re.search(r"line (\d+).*\n\w+: (.*)", errors)
    return (int(found[1]), found[2].strip()) if found else None
