"""Orders the table of names in a .mpy file, which mpy-cross fills as it meets them."""

import ast
from collections import Counter

_ONE_BYTE_NAMES = 126  # of 128: the file's own name and "<module>" come first


def with_names_in_order(source: str) -> str:
    """The commonest take one byte to use, and the rest two. Sorted, they also compress better.

    A line after `break` names them. The compiler notes its names, and makes no code for it.
    """
    uses: Counter[str] = Counter()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            uses[node.attr] += 1
        elif isinstance(node, ast.arg):
            uses[node.arg] += 1
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            uses[node.name] += 2
        elif isinstance(node, ast.Name) and len(node.id) < 3:  # the longer ones are mostly locals
            uses[node.id] += 1
    names = [name for name, _ in uses.most_common()]
    ordered = [
        name
        for part in (names[:_ONE_BYTE_NAMES], names[_ONE_BYTE_NAMES:])
        for name in sorted(part, key=lambda name: (min(len(name), 3), name.swapcase()))
    ]
    if len(ordered) < 24:
        return source
    return f"while 1:\n break\n __name__.{'.'.join(ordered)}\n{source}"
