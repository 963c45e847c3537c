"""Gives each top-level name of the firmware one spelling that holds in all modules.

That spelling is a *symbol*. `firmware.game.board:Board` is a name in a module of ours, and
`time:ticks_ms` one in MicroPython's. With nothing after the colon, it is the module itself.
"""

import ast
import pickle
from dataclasses import dataclass
from functools import lru_cache

from tools.building.linking.link_rules import Import, check_module, imports_firmware, is_const_call
from tools.building.linking.simplify import simplified, without_old_names
from tools.building.scopes import Function, is_read, module_level, name_of, rename, walk
from tools.building.sources import Sources, fault, imported_module, is_firmware, with_packages


@dataclass
class Module:
    """In its body, `import firmware.a` marks where another module has to have run.

    Imports inside functions have become `from firmware.a import SYMBOL as local_name`.
    """

    name: str
    path: str
    body: list[ast.stmt]

    def needs(self) -> list[str]:
        return list(filter(None, map(needed_module, self.body)))


def is_symbol(name: str) -> bool:
    return ":" in name


def home_of(symbol: str) -> str:
    return symbol.partition(":")[0]


def own_name(symbol: str) -> str:
    return symbol.rpartition(":")[2]


def is_ours(name: str) -> bool:
    return is_symbol(name) and is_firmware(home_of(name))


def needed_module(statement: ast.stmt) -> str:
    return statement.names[0].name if isinstance(statement, ast.Import) else ""


def late_module(node: ast.AST) -> str:
    """The module of ours that this import inside a function asks for."""
    module = node.module or "" if isinstance(node, ast.ImportFrom) else ""
    return module if is_firmware(module) else ""


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._trees: dict[str, ast.Module] = {}
        self._names: dict[str, dict[str, str]] = {}  # what each module calls what; not yet followed
        self._changing: set[str] = set()
        self._resolved: dict[str, bytes] = {}

    def module(self, name: str) -> Module:
        """A copy, for the caller to change."""
        if name not in self._resolved:
            self.names_of(name)
            tree = pickle.loads(pickle.dumps(self._trees[name]))
            self._resolved[name] = pickle.dumps(_ModuleResolver(self, name).resolve(tree))
        return Module(name, self.sources.paths[name], pickle.loads(self._resolved[name]))

    def names_of(self, module: str) -> dict[str, str]:
        if module not in self._names:
            path, tree = self.sources.paths[module], self.sources.tree(module)
            if self.sources.is_package(module):
                without_old_names(tree, path)
            check_module(tree, path)
            self._trees[module] = simplified(tree)
            self._names[module] = self._read_names(module, path, tree)
        return self._names[module]

    def lookup(self, module: str, name: str, seen: tuple[str, ...] = ()) -> str | None:
        """The symbol that `from module import name` gives."""
        symbol = f"{module}:{name}"
        if module not in self.sources.paths:
            return None if is_firmware(module) else symbol
        target = None if symbol in seen else self.names_of(module).get(name)
        if target is None:
            inner = self.sources.find(f"{module}.{name}")
            return inner and inner + ":"
        if target == symbol or not own_name(target):
            return target
        return self.lookup(home_of(target), own_name(target), (*seen, symbol))

    def changes(self, symbol: str) -> bool:
        """Whether a function sets it, so that a copy would go stale."""
        return symbol in self._changing

    def find(self, module: str, path: str, node: ast.AST) -> str:
        if is_firmware(module) and not self.sources.find(module):
            raise fault(path, node, f"there is no module {module}")
        return self.sources.find(module) or module

    def binding(self, node: Import, alias: ast.alias, path: str) -> str:
        if isinstance(node, ast.ImportFrom):
            return f"{self.find(imported_module(node, path), path, node)}:{alias.name}"
        return self.find(alias.name if alias.asname else name_of(alias), path, node) + ":"

    def _read_names(self, module: str, path: str, tree: ast.Module) -> dict[str, str]:
        names: dict[str, str] = {}
        for node in tree.body:
            for alias in node.names if isinstance(node, Import) else ():
                assert isinstance(node, Import)
                target = self.binding(node, alias, path)
                if names.setdefault(name_of(alias), target) != target:
                    raise fault(path, node, f"{name_of(alias)} is imported twice; rename one")
        for use in module_level(node for node in tree.body if not isinstance(node, Import)):
            if not is_read(use):
                names[name_of(use)] = f"{module}:{name_of(use)}"
        for part in walk([tree]):
            if isinstance(part, ast.Global):
                self._changing.update(f"{module}:{name}" for name in part.names)
        return names


resolver_for = lru_cache(maxsize=4)(Resolver)


class _ModuleResolver(ast.NodeTransformer):
    def __init__(self, resolver: Resolver, module: str) -> None:
        self._resolver = resolver
        self._module = module
        self._path = resolver.sources.paths[module]
        self._needs = list(with_packages(module))[:-1]
        self._late: dict[ast.AST, ast.ImportFrom] = {}  # names of modules that a function imports

    def resolve(self, tree: ast.Module) -> list[ast.stmt]:
        body: list[ast.stmt] = []
        for statement in [ast.Pass(), *tree.body]:
            code = []
            if isinstance(statement, Import):
                self._note_top_import(statement)
            elif not isinstance(statement, ast.Pass):
                code = [self._resolved(statement)]
            body += [*(ast.Import([ast.alias(module)]) for module in self._needs), *code]
            self._needs = []
        return body

    def _lookup(self, module: str, name: str, node: ast.AST) -> str:
        symbol = self._resolver.lookup(module, name)
        if symbol is None:
            raise fault(self._path, node, f"{module} has no {name}")
        return symbol

    def _fetch(self, module: str, name: str, node: ast.AST) -> str:
        """For a name that is read without a new import each time."""
        symbol = self._lookup(module, name, node)
        if self._resolver.changes(symbol) and home_of(symbol) != self._module:
            raise fault(self._path, node, f"a function changes {name}, so fetch it with one too")
        return symbol

    def _note_top_import(self, node: Import) -> None:
        for alias in node.names if imports_firmware(node, self._path) else ():
            source = imported_module(node, self._path) if type(node) is ast.ImportFrom else None
            module = self._resolver.find(source or alias.name, self._path, node)
            self._needs += filter(is_firmware, [module])
            if source and is_ours(symbol := self._fetch(module, alias.name, node)):
                self._needs += [] if own_name(symbol) else [home_of(symbol)]

    def _resolved(self, statement: ast.stmt) -> ast.stmt:
        if isinstance(statement, ast.Assign) and is_const_call(statement.value):
            vars(statement).update(value=vars(statement.value)["args"][0], is_const=True)
        names = self._resolver.names_of(self._module)
        for node in module_level([statement]):
            name = name_of(node)
            if name in names:
                rename(node, self._lookup(self._module, name, node))
            elif name == "__name__":
                vars(node)["is_module_name"] = True
        resolved: ast.stmt = self.visit(statement)
        for node in walk([resolved]):
            if is_ours(name_of(node)) and not own_name(name_of(node)):
                advice = f"{home_of(name_of(node))} is used as a value; name what you need from it"
                raise fault(self._path, node, advice)
        return resolved

    def visit_Global(self, node: ast.Global) -> ast.AST:
        names = self._resolver.names_of(self._module)
        node.names = [self._lookup(self._module, n, node) if n in names else n for n in node.names]
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        is_module_name = vars(node).get("is_module_name")
        return ast.copy_location(ast.Constant(self._module), node) if is_module_name else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """`board.Board` becomes the symbol."""
        self.generic_visit(node)
        owner = name_of(node.value)
        if not is_ours(owner) or own_name(owner):
            return node
        if not isinstance(node.ctx, ast.Load):
            advice = f"change {node.attr} with a function of {home_of(owner)}"
            raise fault(self._path, node, advice)
        symbol = self._fetch(home_of(owner), node.attr, node)
        name = ast.copy_location(ast.Name(symbol, ast.Load()), node)
        if late := self._late.get(node.value):
            self._late[name] = late
            if own_name(symbol) or not is_ours(symbol):
                name.id = symbol.replace(".", "_").replace(":", "__")
                late.names.append(ast.alias(symbol, name.id))
        elif is_ours(symbol) and own_name(symbol):
            self._needs.append(home_of(owner))
        return name

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        outer = vars(self).get("_function")
        self._function: Function | None = node
        self.generic_visit(node)
        self._function = outer
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Import(self, node: Import) -> ast.AST | list[ast.stmt]:
        if not imports_firmware(node, self._path):
            return node
        imports: list[ast.stmt] = []
        for alias in node.names:
            target = self._resolver.binding(node, alias, self._path)
            if not is_ours(target):
                imports.append(ast.Import([alias]))
                continue
            module = home_of(target)
            if isinstance(node, ast.Import):
                module = self._resolver.find(alias.name, self._path, node)
            else:
                target = self._lookup(module, alias.name, node)
            late = ast.copy_location(ast.ImportFrom(module, [], 0), node)
            if own_name(target) or not is_ours(target):
                late.names.append(ast.alias(target, name_of(alias)))
            else:
                late.module = module if isinstance(node, ast.Import) else home_of(target)
                self._note_late_module(name_of(alias), target, late)
            imports.append(late)
        return imports

    visit_ImportFrom = visit_Import

    def _note_late_module(self, name: str, symbol: str, late: ast.ImportFrom) -> None:
        """What the function goes on to take from this module is added to the import."""
        assert self._function
        for node in walk([self._function]):
            is_below = getattr(node, "lineno", 0) >= late.lineno
            if (is_read(node) and is_below and name_of(node) == name) or (
                is_below and node in self._late and name_of(node) == symbol
            ):
                rename(node, symbol)
                self._late[node] = late
            elif name in (name_of(node), vars(node).get("arg")) and type(node) is not ast.alias:
                if not isinstance(node, ast.keyword):
                    raise fault(self._path, late, f"{name} has two meanings here; rename one")
