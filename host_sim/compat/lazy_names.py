"""Lets MicroPython, which has no import finders, import a module by its old name."""

import sys


class _MovedModule:
    def __init__(self, new_name: str) -> None:
        object.__setattr__(self, "_new_name", new_name)

    def __getattr__(self, name: str) -> object:
        module = self._module()
        return module.__dict__ if name == "__dict__" else getattr(module, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._module(), name, value)

    def _module(self) -> object:
        return __import__(str(self._new_name), None, None, ("*",))


def serve_old_names(moved: "dict[str, str]") -> None:
    """The module itself is loaded at its first use, since most of them need CPython.

    Single names are left out: all that have moved were in such modules.
    """
    for old_name, new_name in moved.items():
        package, _, name = old_name.rpartition(".")
        if package == "host_sim" and ":" not in name:
            sys.modules[old_name] = module = _MovedModule(new_name)  # type: ignore[assignment]
            setattr(sys.modules[package], name, module)
