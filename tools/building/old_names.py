"""Tells whether a linked build needs the names of firmware/compat/old_context.py."""

import ast
import re

from tools.building.sources import Sources

_FORWARDERS = "firmware.compat.old_context"


def uses_old_names(sources: Sources) -> bool:
    """Such code imports a module by its old name, or asks `ui` for what it only passes on."""
    if _FORWARDERS not in sources.paths:
        return False
    nodes = ast.walk(sources.tree(_FORWARDERS))
    passed_on = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    modules = [module for module in sources.paths if not module.startswith("firmware.compat.")]
    for node in (node for module in modules for node in ast.walk(sources.tree(module))):
        if isinstance(node, ast.ImportFrom) and node.module in sources.moved:
            return True
        if isinstance(node, ast.Attribute) and node.attr in passed_on:
            if re.search(r"(^|[._])ui$", ast.unparse(node.value)):
                return True
    return False
