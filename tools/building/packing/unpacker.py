"""Compiles tools/on_board/unpack.py without names of its own, which a board's heap would keep."""

import ast
import re
from pathlib import Path
from string import ascii_uppercase

from tools.building.compiler import compile_source
from tools.building.linking.pruning import only_defines
from tools.building.linking.short_names import UNNAMED
from tools.building.linking.simplify import simplified
from tools.building.linking.unit_writer import source_of
from tools.building.packing.trimming import trimmed
from tools.building.scopes import name_of, rename, walk


def compile_unpacker(first_imports: list[str]) -> bytes:
    source = (Path(__file__).parents[2] / "on_board" / "unpack.py").read_text("utf-8")
    source += "".join(f"_import({name!r})\n" for name in first_imports)
    body = [s for s in simplified(ast.parse(source)).body if only_defines(s) != "TYPE_CHECKING"]
    private = (name for name in map(name_of, walk(body)) if re.match("_[A-Za-z]", name))
    # Capitals, since it is also the package that holds the modules.
    short = dict(zip(dict.fromkeys(private), ascii_uppercase, strict=False))
    for node in walk(body):
        if isinstance(node, ast.FunctionDef):
            _drop_argument_names(node)
        elif isinstance(node, ast.Global):
            node.names = [short[name] for name in node.names]
        rename(node, short.get(name_of(node), name_of(node)))
    return trimmed(compile_source("\n".join(map(source_of, body)), "unpack"), False)


def _drop_argument_names(function: ast.FunctionDef) -> None:
    arguments = [node for node in walk([function.args]) if isinstance(node, ast.arg)]
    names = {argument.arg for argument in arguments}
    for argument in arguments:
        argument.arg += UNNAMED
    for node in walk(function.body):
        if name_of(node) in names:
            rename(node, name_of(node) + UNNAMED)
