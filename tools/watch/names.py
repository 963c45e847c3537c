"""Finds the names of a program's tasks and signals, without running any of it on the PC."""

import ast
import operator
import re
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any

from host_sim.loading.cpython_loader import root_folder
from host_sim.loading.program_files import Program
from host_sim.scripting.signal_names import SignalNames

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.BitOr: operator.or_,
}  # fmt: skip
_MOST_IN_A_RANGE = 256


def names_of(program: Program, is_tetris: bool) -> SignalNames:
    modules = {file.module(): ModuleType(file.module()) for file in program}
    for file in (*program, *program):  # the second time, those that it imports have their values
        module = modules[file.module()]
        module.__file__ = file.shown_as
        _Constants(modules).fill(module, file.tree().body)
    rooms = ("gui", "game", "ui") if is_tetris else ("gui",)
    return SignalNames(modules, [_signals_of(room) for room in rooms])


def _signals_of(room: str) -> ModuleType:
    module = ModuleType(f"firmware.{room}.signals")
    source = (root_folder() / "firmware" / room / "signals.py").read_bytes()
    _Constants({}).fill(module, ast.parse(source).body)
    return module


class _Constants:
    def __init__(self, own_modules: dict[str, ModuleType]) -> None:
        self._own_modules = own_modules

    def fill(self, holder: ModuleType, body: list[ast.stmt]) -> None:
        names = vars(holder)
        for statement in body:
            with suppress(LookupError, AttributeError, TypeError, ValueError, ImportError):
                match statement:
                    case ast.Import(names=aliases):
                        names |= {a.asname or a.name: self._module(a.name) for a in aliases}
                    case ast.ImportFrom(module=str(module), names=aliases):
                        self._import_from(names, module, aliases)
                    case ast.Assign(targets=[ast.Tuple(elts=targets)], value=value):
                        values = self._value(value, names)
                        names |= zip(map(ast.unparse, targets), values, strict=True)
                    case ast.Assign(targets=[target], value=value):
                        names[ast.unparse(target)] = self._value(value, names)
                    case ast.AnnAssign(target=target, value=ast.expr() as value):
                        names[ast.unparse(target)] = self._value(value, names)
                    case ast.ClassDef(name=name):
                        names[name] = ModuleType(name)
                        self.fill(names[name], statement.body)

    def _module(self, name: str) -> Any:
        if found := re.fullmatch(r"firmware\.(gui|game|ui)\.signals", name):
            return _signals_of(found[1])
        return self._own_modules[name]

    def _import_from(self, names: dict[str, Any], module: str, aliases: list[ast.alias]) -> None:
        for alias in aliases:
            with suppress(LookupError, ImportError):
                names[alias.asname or alias.name] = self._module(f"{module}.{alias.name}")
        theirs = vars(self._module(module))
        for alias in aliases:
            if alias.name == "*":
                names |= {name: theirs[name] for name in theirs if name[0] != "_"}
            elif alias.name in theirs:
                names[alias.asname or alias.name] = theirs[alias.name]

    def _value(self, node: ast.expr, names: dict[str, Any]) -> Any:
        match node:
            case ast.Constant(value=int(number)):
                return number
            case ast.Name(id=name):
                return names[name]
            case ast.Attribute(value=holder, attr=name):
                return vars(self._value(holder, names))[name]
            case ast.Tuple(elts=items):
                return [self._value(item, names) for item in items]
            case ast.BinOp(left=left, op=sign, right=right):
                return _OPERATORS[type(sign)](self._value(left, names), self._value(right, names))
            case ast.Call(func=ast.Name(id="const") | ast.Attribute(attr="const"), args=[inner]):
                return self._value(inner, names)
            case ast.Call(func=ast.Name(id="range"), args=limits):
                return range(*(self._value(each, names) for each in limits))[:_MOST_IN_A_RANGE]
        raise ValueError("not a constant")
