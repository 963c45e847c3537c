"""Gives back the heap of modules that are needed only for a while.

A board runs its code from RAM, and the smallest has no room for all of it at once. So a
screen is imported when it is shown and forgotten when it is left.
"""

import sys


def loaded_modules() -> "list[str]":
    return list(sys.modules)


def forget_modules(keep: "list[str]") -> None:
    """Forget all others. One that is still in use lives on until nothing refers to it."""
    for name in loaded_modules():
        if name not in keep and name.startswith("firmware."):
            if not hasattr(sys.modules[name], "__path__"):  # packages stay
                del sys.modules[name]
                package, module = name.rsplit(".", 1)
                delattr(sys.modules[package], module)
