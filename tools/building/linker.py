"""Joins the firmware's many small modules into fewer, larger ones.

Small files suit a reader, but a board pays for each in flash, heap and boot time. A *unit*
is an entry module together with all that it imports and no earlier unit holds. Constants
are written in where they are used.
"""

import ast
import copy
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from host_sim.errors import InputError
from tools.building.link_rules import check_linkable, is_const_call, is_for_type_checking
from tools.building.scopes import defined_names, module_level, name_of, rename
from tools.building.short_names import NameShortener

# How another unit can get at a name: the import statement's module (or ""), and the name.
Home = tuple[str, str]
Constant = int | bytes | str | tuple[object, ...]
Import = ast.Import | ast.ImportFrom

_CONSTANT_PARTS = (
    ast.Constant, ast.Name, ast.Load, ast.Tuple, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop
)  # fmt: skip


def parse(root: Path, path: str) -> ast.Module:
    try:
        return ast.parse((root / path).read_bytes(), path)
    except FileNotFoundError:
        raise InputError(f"the firmware imports {path}, which does not exist") from None
    except SyntaxError as error:
        raise InputError(f"{path}, line {error.lineno}: {error.msg}") from None


def firmware_trees(root: Path) -> dict[str, ast.Module]:
    paths = [path.relative_to(root).as_posix() for path in sorted(root.glob("firmware/**/*.py"))]
    return {path[:-3].replace("/", "."): parse(root, path) for path in paths}


class _AnnotationRemover(ast.NodeTransformer):
    """So that a unit does not import what only its annotations name."""

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)


class _ConstantWriter(ast.NodeTransformer):
    def __init__(self, values: dict[ast.AST, Constant]) -> None:
        self._values = values

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node in self._values:
            return ast.parse(repr(self._values[node]), mode="eval").body
        return node


def _rewrite(statement: ast.stmt, constants: dict[str, Constant], renames: dict[str, str]) -> bool:
    """Return False if a local name would hide one of the new names."""
    uses = module_level([statement])
    values = {node: constants[name_of(node)] for node in uses if name_of(node) in constants}
    for node in uses:
        rename(node, renames.get(name_of(node), name_of(node)))
    for node in ast.walk(statement):
        if isinstance(node, ast.Global):
            node.names = [renames.get(name, name) for name in node.names]
    unhidden = module_level([statement]) == uses
    _ConstantWriter(values).visit(statement)
    return unhidden


def _constant(node: ast.stmt, known: dict[str, Constant]) -> tuple[str, Constant] | None:
    """The name and value of `NAME = const(1 + 2)`, or of a NAME for bytes, text or a tuple."""
    if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
        return None
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    name, value = name_of(targets[0]), node.value
    if isinstance(value, ast.Call) and is_const_call(value):
        value = node.value = value.args[0]  # the compiler would apply it to the whole unit
    elif not isinstance(value, ast.Tuple | ast.Constant) or _is_number_or_none(value):
        return None
    for part in ast.walk(value):
        if not isinstance(part, _CONSTANT_PARTS) or name_of(part) not in ("", *known):
            return None
    if len(targets) > 1 or not name.isupper():
        return None
    return name, eval(ast.unparse(value), {}, dict(known))


def _is_number_or_none(value: ast.expr) -> bool:
    """A plain `LEVEL = 1` may be meant to change."""
    return isinstance(value, ast.Constant) and not isinstance(value.value, bytes | str)


def _is_only_for_readers(node: ast.stmt) -> bool:
    if is_for_type_checking(node):
        return True
    if isinstance(node, ast.ImportFrom):
        return ast.unparse(node) == "from micropython import const"
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _source_of(statement: ast.stmt) -> str:
    """With no brackets added to `a, b = b, a`: MicroPython would then allocate a tuple."""
    for node in ast.walk(statement):
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple):
            if isinstance(node.value, ast.Tuple) and len(node.value.elts) > 1:
                node.value = ast.Name(", ".join(map(ast.unparse, node.value.elts)))
    return ast.unparse(statement)


def _commonest_names_first(source: str) -> str:
    """A line that never runs. The first 128 names of a file take one byte to use, the rest two."""
    tree = ast.parse(source)
    uses = Counter(node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    if len(uses) < 64:
        return ""
    return f"if not __name__: __name__.{'.'.join(name for name, _ in uses.most_common(126))}\n"


class Linker:
    def __init__(self, root: Path, overrides: Mapping[str, int]) -> None:
        """`overrides` gives some constants another value than the source does."""
        self._root = root
        self._overrides = overrides
        trees = firmware_trees(root)
        check_linkable(trees)
        self._shortener = NameShortener(trees.values())
        self._constants: dict[str, dict[str, Constant]] = {}
        self._homes: dict[str, dict[str, Home]] = {}  # of each module's top-level names

    def fork(self) -> "Linker":
        """A linker for a unit that may use those made so far, but that no other may use."""
        other = copy.copy(self)
        other._constants, other._homes = dict(self._constants), dict(self._homes)
        return other

    def holds(self, module: str) -> bool:
        return module in self._homes

    def link(self, entry: str, with_modules: tuple[str, ...] = ()) -> str:
        """Return the source of the next unit."""
        self._entry = entry
        self._statements: list[str] = []
        self._names: dict[Home, str] = {}  # what each is called in this unit
        self._homes.pop(entry, None)
        for module in (entry, *with_modules):
            self._add_module(module)
        source = "\n".join(self._statements) + "\n"
        return _commonest_names_first(source) + source

    def _add_module(self, module: str) -> None:
        if module in self._homes:
            return
        path = module.replace(".", "/") + ".py"
        tree = _AnnotationRemover().visit(parse(self._root, path))
        body = [node for node in tree.body if not _is_only_for_readers(node)]
        constants = self._constants[module] = {}
        homes = self._homes[module] = {}
        code = []
        # Before the imports, so that an entry module's names stay as they are.
        own: dict[str, str] = {}
        times_set = Counter(defined_names(node for node in body if not isinstance(node, Import)))
        for name in times_set:
            own[name] = self._free_name(name)
            self._names[self._entry, own[name]] = own[name]
        for node in body:
            if isinstance(node, Import):
                self._add_import(module, f"{path}, line {node.lineno}", node)
            elif (definition := _constant(node, constants)) and times_set[definition[0]] == 1:
                name, value = definition
                constants[name] = self._overrides.get(name, value)
                if module == self._entry and name[0] != "_" and name != "TYPE_CHECKING":
                    # A function may import it from this unit as it runs.
                    self._statements.append(f"{name} = {constants[name]!r}")
                else:
                    del self._names[self._entry, own.pop(name)]
            else:
                code.append(node)
        homes.update({name: (self._entry, joined) for name, joined in own.items()})
        used = set(map(name_of, module_level(code)))
        renames = {name: self._name_here(homes[name]) for name in homes if name in used}
        for node in code:
            self._shortener.shorten(node)
            if not _rewrite(node, constants, renames):
                raise InputError(f"{path}, line {node.lineno}: a local name hides an imported one")
            self._statements.append(_source_of(node))

    def _add_import(self, module: str, where: str, node: Import) -> None:
        source = (node.module or "") if isinstance(node, ast.ImportFrom) else ""
        for alias in node.names:
            name = alias.asname or alias.name
            if source.split(".")[0] != "firmware":
                self._homes[module][name] = (source, alias.name)
                continue
            self._add_module(source)
            if alias.name in self._constants[source]:
                self._constants[module][name] = self._constants[source][alias.name]
            elif alias.name in self._homes[source]:
                self._homes[module][name] = self._homes[source][alias.name]
            else:
                raise InputError(f"{where}: {source} has no {alias.name}, or imports this module")

    def _name_here(self, home: Home) -> str:
        """What something is called in this unit, after importing it if need be."""
        if home not in self._names:
            source, name = home
            self._names[home] = self._free_name(name)
            prefix = f"from {source} " if source else ""
            self._statements.append(f"{prefix}import {name} as {self._names[home]}")
        return self._names[home]

    def _free_name(self, name: str) -> str:
        taken = set(self._names.values())
        if name[0] == "_":  # see short_names.py
            return next(n for n in (f"_g{i}" for i in range(999)) if n not in taken)
        return next(n for n in (name, *(f"{name}_{i}" for i in range(2, 99))) if n not in taken)
