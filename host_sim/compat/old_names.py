"""Lets CPython import a module, or a name in one, from where it was before it moved."""

import pkgutil
import sys
from collections.abc import Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


class OldNames(MetaPathFinder, Loader):
    """Both names give the very same module, so a change made through one shows in the other.

    Put it first in `sys.meta_path`, or Python's own finder gets to the files before it.
    """

    def __init__(self, moved: Mapping[str, str]) -> None:
        self._moved = moved
        self._names_gone_from: dict[str, dict[str, str]] = {}
        for old, new in moved.items():
            module, _, name = old.partition(":")
            if name:
                self._names_gone_from.setdefault(module, {})[name] = new

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if name in self._moved:
            return ModuleSpec(name, self)
        if name not in self._names_gone_from:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _ForwardingLoader(name, spec.origin, self._names_gone_from[name])
        return spec

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = pkgutil.resolve_name(self._moved[module.__name__])


class _ForwardingLoader(SourceFileLoader):
    """Loads a module as usual, and gives it a `__getattr__` for the names that have left it."""

    def __init__(self, name: str, path: str, gone: Mapping[str, str]) -> None:
        super().__init__(name, path)
        self._gone = gone

    def exec_module(self, module: ModuleType) -> None:
        def forward(name: str) -> object:
            if name in self._gone:
                return pkgutil.resolve_name(self._gone[name])
            if name == "__all__":  # for `import *`
                return [each for each in (*vars(module), *self._gone) if each[0] != "_"]
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

        super().exec_module(module)
        vars(module)["__getattr__"] = forward
