"""Compiles the files of a `--main` program for CPython."""

import __future__

import ast
import math
import re
import warnings
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, NoReturn, cast

from host_sim.errors import InputError
from host_sim.loading.private_names import PlainClasses
from host_sim.mpy_cross_runner import has_mpy_cross, run_mpy_cross
from host_sim.pc_files import read_source

ADVICE = "try it with: tetris run --micropython"
_INDENT = rb"(?m)^[ \t]+"
_COMMA_AFTER_IMPORT = rb"(?m)^([ \t]*from [\w. ]+ import [\w, ]+),(?=[ \t]*(#|\r?$))"
_NO_ANNOTATIONS = __future__.annotations.compiler_flag  # MicroPython never evaluates them


def compile_own_code(path: Path, architecture: str = "armv6m") -> CodeType:
    """With changes, so that no loop can hold time up and no `except` can catch a halt.

    The code needs the built-ins that `CPythonLoader.prepare_program` adds.
    """
    try:
        source = read_source(path)
    except InputError as error:  # it is imported by a program that is running already
        raise SyntaxError(str(error)) from None
    refusal = _refusal_of_micropython(source, architecture) if has_mpy_cross() else None
    try:
        with warnings.catch_warnings(action="ignore"):  # a board prints none
            code = _compile(source, path)
    except SyntaxError as error:
        if has_mpy_cross() and not refusal:
            error.msg = f"only MicroPython takes this syntax ({error.msg}); {ADVICE}"
        raise
    if refusal:
        line, reason = refusal
        text = b"".join(source.splitlines()[line - 1 : line]).decode(errors="replace")
        raise SyntaxError(f"MicroPython refuses this: {reason}", (str(path), line, None, text))
    return code


def machine_code(decorator: str) -> Callable[[object], Callable[..., NoReturn]]:
    """Stands for @micropython.viper and the like. A program runs until it calls such code."""

    def refuse(*arguments: object) -> NoReturn:
        advice = ADVICE if decorator.endswith("viper") else "--micropython cannot run it either"
        raise NotImplementedError(f"@{decorator} is not modelled on CPython; {advice}")

    return lambda function: refuse


def loop_range(*numbers: Any) -> Iterable[Any]:
    """MicroPython compiles `for x in range(...)` into a plain count, which takes floats too."""
    if not 0 < len(numbers) < 4 or float not in map(type, numbers[:2]):
        return range(*numbers)
    start, stop, step = (0, *numbers, 1) if len(numbers) == 1 else (*numbers, 1)[:3]
    return (start + offset for offset in range(0, step * math.ceil((stop - start) / step), step))


def _parse(source: bytes, path: Path) -> ast.Module:
    """MicroPython forgives two slips that are common in published programs."""
    try:
        return _tree_of(source, path)
    except SyntaxError:
        source = re.sub(_INDENT, lambda found: found[0].expandtabs(), source)
    return _tree_of(re.sub(_COMMA_AFTER_IMPORT, rb"\1", source), path)


def _tree_of(source: bytes, path: Path) -> ast.Module:
    """`ast.parse` would put a line of its own into the program's traceback."""
    return cast(ast.Module, compile(source, path, "exec", ast.PyCF_ONLY_AST))


def _compile(source: bytes, path: Path) -> CodeType:
    tree = _parse(source, path)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While):
            node.test = _after_a_spin(node.test)
        elif isinstance(node, ast.For):
            match node.target, node.iter:
                case ast.Name(), ast.Call(ast.Name("range") as name):
                    name.id = "__loop_range__"
            node.iter = _after_a_spin(node.iter)
        elif isinstance(node, ast.Try):
            unwinding = ast.Name("__unwinding__", ast.Load())
            node.handlers.insert(0, ast.ExceptHandler(unwinding, None, [ast.Raise()]))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.decorator_list = list(filter(None, map(_decorator, node.decorator_list)))
    classes = PlainClasses()
    tree = ast.fix_missing_locations(classes.visit(tree))
    return classes.named_again(compile(tree, path, "exec", _NO_ANNOTATIONS))


def _after_a_spin(value: ast.expr) -> ast.expr:
    spin = ast.Call(ast.Name("__spin__", ast.Load()), [], [])
    return ast.copy_location(ast.BoolOp(ast.And(), [spin, value]), value)


def _decorator(node: ast.expr) -> ast.expr | None:
    """A board's compiler knows those of `micropython` without an import."""
    name = ast.unparse(node)
    if name in ("micropython.native", "micropython.bytecode"):
        return None
    if name.startswith("micropython."):
        return ast.Call(ast.Name("__machine_code__", ast.Load()), [ast.Constant(name)], [])
    return node


@lru_cache(maxsize=64)
def _refusal_of_micropython(source: bytes, architecture: str) -> tuple[int, str] | None:
    """The line and the reason, if a board would not compile it."""
    _, errors = run_mpy_cross(source, "program.py", f"-march={architecture}")
    found = re.search(r"line (\d+).*\n\w+: (.*)", errors)
    return (int(found[1]), found[2].strip()) if found else None
