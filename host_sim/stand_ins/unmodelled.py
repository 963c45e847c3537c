"""Tells what the simulator does not model from what a board does not have either."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# These would reach past the simulated board on Unix MicroPython, or are not there.
_BOARD_MODULES = "_thread asyncio uasyncio dht ds18x20 onewire select uselect "
_PORT_MODULES = {
    "rp2": _BOARD_MODULES + "neopixel rp2",
    "stm32": _BOARD_MODULES + "network socket stm",
    "esp32": _BOARD_MODULES + "bluetooth esp esp32 espnow neopixel network socket",
}


def not_modelled(name: str) -> str:
    return "%s is not modelled by the simulator, though a board has it" % name


def refuse_unmodelled_module(name: str, board_modules: "dict[str, Any]") -> None:
    port = "stm32" if "pyb" in board_modules else board_modules["os"].uname().sysname
    if name not in board_modules and name in _PORT_MODULES[port].split():
        raise ImportError(not_modelled("the module '%s'" % name))


class StandIn:
    """A module or an object of a board. `hasattr` is False for all that it lacks."""

    _title = ""
    _unmodelled = ""  # the names that the real one has besides

    if not TYPE_CHECKING:  # mypy would let every misspelt name pass

        def __getattr__(self, name: str) -> object:
            if name in self._unmodelled.split():
                raise AttributeError(not_modelled(self._title + "." + name))
            raise AttributeError("'%s' has no attribute '%s'" % (self._title, name))


def check_imported_names(module: object, names: "Iterable[str] | None") -> None:
    """`from module import name` has to raise ImportError, and would lose the explanation."""
    if isinstance(module, StandIn):
        for name in names or ():
            try:
                if name != "*":
                    getattr(module, name)
            except AttributeError as error:
                raise ImportError("can't import name %s: %s" % (name, error)) from None
