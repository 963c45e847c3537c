"""The start of a plain build's native_code.mpy."""

# MicroPython looks for a built-in name among the module's own first, and a miss is slow.
from builtins import abs, any, isinstance, len, max, min  # noqa: F401, UP029

replaced: "list[object]" = []


def replace(owner: type, name: str, function: object, file: str) -> None:
    """Not a method that a program has replaced, nor one whose source was put on the board."""
    names = getattr(getattr(owner, name), "__globals__", {})
    if names.get("__file__", "").endswith(file):
        setattr(owner, name, function)
        replaced.append(function)
