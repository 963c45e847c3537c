"""What firmware must not do, because it would work differently once its modules are joined."""

import ast
import builtins
from collections.abc import Iterator, Mapping

from tools.building.scopes import Function, defined_names, is_read, module_level, name_of
from tools.building.sources import fault, imported_module, is_firmware

Fault = tuple[ast.AST, str]
Import = ast.Import | ast.ImportFrom

_SEES_NAMES = {
    "globals": "keep the values in a dict of your own",
    "locals": "keep the values in a dict of your own",
    "vars": "keep the values in a dict of your own",
    "eval": "call a function, or look the value up in a dict",
    "exec": "put the code in a module, and import it",
    "execfile": "put the code in a module, and import it",
    "__file__": "write the path out",
    "__path__": "write the path out",
}


def check_linkable(trees: Mapping[str, ast.Module]) -> None:
    """Raise for the first fault in these modules, with its file and line."""
    for module, tree in trees.items():
        check_module(tree, module.replace(".", "/") + ".py")


def check_module(tree: ast.Module, path: str) -> None:
    code = [statement for statement in tree.body if not is_for_type_checking(statement)]
    for node, advice in (*_import_faults(code, path), *_name_faults(code), *_lookup_faults(code)):
        raise fault(path, node, advice)


def is_for_type_checking(node: ast.stmt) -> bool:
    return type(node) is ast.If and name_of(node.test) == "TYPE_CHECKING" and not node.orelse


def is_const_call(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and name_of(node.func) == "const" and len(node.args) == 1


def imports_firmware(node: ast.AST, path: str) -> bool:
    if isinstance(node, ast.ImportFrom):
        return is_firmware(imported_module(node, path))
    return isinstance(node, ast.Import) and any(is_firmware(alias.name) for alias in node.names)


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, Function):
        for child in ast.iter_child_nodes(node):
            yield from _outside_functions(child)


def _import_faults(code: list[ast.stmt], path: str) -> Iterator[Fault]:
    for node in (node for statement in code for node in _outside_functions(statement)):
        if imports_firmware(node, path) and node not in code:
            yield node, "import firmware at the top of the file, or inside a function"
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            yield node, "name what you import, in place of *"
        for alias in node.names if isinstance(node, ast.Import) else ():
            if "." in alias.name and not alias.asname and not is_firmware(alias.name):
                yield node, f"write it as: from {alias.name} import name"


def _name_faults(statements: list[ast.stmt]) -> Iterator[Fault]:
    imported = defined_names(node for node in statements if isinstance(node, Import))
    code = [node for node in statements if not isinstance(node, Import)]
    uses = module_level(code)
    own = {*imported, *(name_of(node) for node in uses if not is_read(node))}
    for node in uses:
        name = name_of(node)
        if is_read(node):
            if name in _SEES_NAMES and name not in own:
                yield node, f"a linked build cannot give {name} its meaning; {_SEES_NAMES[name]}"
        elif name in imported:
            yield node, f"{name} is imported; give this another name"
        elif name in vars(builtins) and not name.startswith("_"):
            yield node, f"{name} is built into Python; give this another name"
        elif name == "__getattr__":
            yield node, "a linked module cannot have __getattr__; write a plain function"
    top_values = [node.value for node in code if isinstance(node, ast.Assign | ast.AnnAssign)]
    for node in (node for statement in code for node in ast.walk(statement)):
        if is_const_call(node) and node not in top_values:
            yield node, "const() belongs at the top of the file, as: NAME = const(1)"


def _names_one_module(node: ast.expr) -> bool:
    """Linked modules have other names, so text that spells one finds nothing."""
    if isinstance(node, ast.Constant):
        return str(node.value).startswith("firmware.")
    return name_of(node) == "__name__"


def _lookup_faults(code: list[ast.stmt]) -> Iterator[Fault]:
    def is_modules(node: ast.expr) -> bool:
        return ast.unparse(node) in ("sys.modules", "modules")

    for node in (node for statement in code for node in ast.walk(statement)):
        match node:
            case ast.Call(func=ast.Name(id="dir"), args=[]):
                yield node, "a linked build cannot list a module's names; keep them in a dict"
            case ast.Attribute(attr="__globals__" | "__module__" | "__qualname__" as name):
                yield node, f"a linked build cannot give {name} its meaning; pass the value in"
            case ast.Call(func=ast.Name(id="__import__"), args=[name, *_]):
                start = name.left if isinstance(name, ast.BinOp) else name
                start = start.values[0] if isinstance(start, ast.JoinedStr) else start
                is_prefix = isinstance(start, ast.Constant) and str(start.value).endswith(".")
                if _names_one_module(start) and (
                    not is_prefix or isinstance(name, ast.JoinedStr) or name_of(start)
                ):
                    yield node, 'use an import statement, or __import__("firmware.folder." + name)'
            case (
                ast.Subscript(value=table, slice=key)
                | ast.Compare(left=key, comparators=[table])
                | ast.Call(func=ast.Attribute(value=table), args=[key, *_])
            ) if _names_one_module(key) and is_modules(table):
                yield node, "a linked module has another name in sys.modules; import what you need"
