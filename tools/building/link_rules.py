"""What firmware must not do, because it would work differently once its modules are joined."""

import ast
import builtins
from collections.abc import Iterator, Mapping

from host_sim.errors import InputError
from tools.building.scopes import defined_names, is_read, module_level, name_of

_IMPORT_FORM = "write it as: from firmware.folder.module import name"

Fault = tuple[ast.AST, str]


def check_linkable(trees: Mapping[str, ast.Module]) -> None:
    """Raise for the first fault in these modules, with its file and line."""
    for module, tree in trees.items():
        for node, advice in (*_import_faults(tree, trees), *_name_faults(tree)):
            line = getattr(node, "lineno", 1)
            raise InputError(f"{module.replace('.', '/')}.py, line {line}: {advice}")


def is_for_type_checking(node: ast.stmt) -> bool:
    return type(node) is ast.If and ast.unparse(node.test) == "TYPE_CHECKING" and not node.orelse


def is_const_call(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and name_of(node.func) == "const" and len(node.args) == 1


def _import_faults(tree: ast.Module, trees: Mapping[str, ast.Module]) -> Iterator[Fault]:
    code = [statement for statement in tree.body if not is_for_type_checking(statement)]
    at_module_level = set(module_level(code))
    for node in (node for statement in code for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            if any("." in alias.name or alias.name == "firmware" for alias in node.names):
                yield node, _IMPORT_FORM
        elif isinstance(node, ast.ImportFrom):
            source = trees.get(node.module or "")
            if node.level or node.module == "firmware" or node.names[0].name == "*":
                yield node, _IMPORT_FORM
            elif source and node in code:
                yield from _top_import_faults(node, source)
            elif source and node.names[0] in at_module_level:
                yield node, "import firmware at the top of the file, or inside a function"
            elif source:
                yield from _late_import_faults(node, source)


def _top_import_faults(node: ast.ImportFrom, source: ast.Module) -> Iterator[Fault]:
    changing = {
        name for part in ast.walk(source) if type(part) is ast.Global for name in part.names
    }
    for alias in node.names:
        if alias.name in changing:
            yield node, f"a function changes {alias.name}, so fetch it with a function too"


def _late_import_faults(node: ast.ImportFrom, source: ast.Module) -> Iterator[Fault]:
    own = defined_names(s for s in source.body if not isinstance(s, ast.Import | ast.ImportFrom))
    for alias in node.names:
        if alias.name not in own or alias.name.startswith("_"):
            yield node, f"{node.module} defines no public {alias.name}"


def _name_faults(tree: ast.Module) -> Iterator[Fault]:
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    imported = defined_names(imports)
    code = [node for node in tree.body if node not in imports and not is_for_type_checking(node)]
    for node in module_level(code):
        name = name_of(node)
        if not is_read(node) and name in imported:
            yield node, f"{name} is imported; give this another name"
        if not is_read(node) and name in vars(builtins) and not name.startswith("_"):
            yield node, f"{name} is built into Python; give this another name"
    top_values = [node.value for node in code if isinstance(node, ast.Assign | ast.AnnAssign)]
    for node in ast.walk(tree):
        if is_const_call(node) and node not in top_values:
            yield node, "const() belongs at the top of the file, as: NAME = const(1)"
