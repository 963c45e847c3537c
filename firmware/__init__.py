"""Everything that runs on the board. The simulator runs the same modules."""

import sys

from firmware.moved import MOVED


class _OldName:
    """Stands in for a module that has moved, and imports it when it is first used."""

    def __init__(self, new_name: str) -> None:
        object.__setattr__(self, "_new_name", new_name)

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return [item for item in dir(self._module()) if item[0] != "_"]
        if name.startswith("__"):  # whoever looks through sys.modules must not load them all
            raise AttributeError(name)
        return getattr(self._module(), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._module(), name, value)

    def _module(self) -> object:
        return __import__(str(self._new_name), None, None, ("*",))


for _old, _new in MOVED.items():
    _package, _name = _old.rsplit(".", 1)
    if _package not in sys.modules:
        __import__(_package)
    sys.modules[_old] = _OldName(_new)  # type: ignore[assignment]
    setattr(sys.modules[_package], _name, sys.modules[_old])
