"""Tells whether a firmware holds code that was written for release 1.0."""

import ast
import re

from tools.building.sources import Sources

_FORWARDERS = "firmware.screen_task"


def uses_old_names(sources: Sources) -> bool:
    """Such code imports a module by its old name, or asks `ui` for what it only passes on."""
    if _FORWARDERS not in sources.paths:
        return False
    blocks = [node for node in ast.walk(sources.tree(_FORWARDERS)) if isinstance(node, ast.If)]
    passed_on = {
        part.name for block in blocks for part in block.body if isinstance(part, ast.FunctionDef)
    }
    for node in (node for module in sources.paths for node in ast.walk(sources.tree(module))):
        if isinstance(node, ast.ImportFrom) and node.module in sources.moved:
            return True
        if isinstance(node, ast.Attribute) and node.attr in passed_on:
            if re.search(r"(^|[._])ui$", ast.unparse(node.value)):
                return True
    return False
