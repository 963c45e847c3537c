"""The start of a plain build's native_code.mpy."""


def replace(owner: type, name: str, function: object, file: str) -> None:
    """Not a method that a program has replaced, nor one whose source was put on the board."""
    names = getattr(getattr(owner, name), "__globals__", {})
    if names.get("__file__", "").endswith(file):
        setattr(owner, name, function)
