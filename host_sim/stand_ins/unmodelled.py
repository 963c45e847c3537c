"""Tells what the simulator does not model from what a board does not have either."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# These would reach past the simulated board on Unix MicroPython, or are not there.
_BOARD_MODULES = "_thread asyncio dht ds18x20 onewire select network socket "
_RADIO_MODULES = "aioble bluetooth mip ntptime requests ssl tls umqtt webrepl* websocket "
_ESP32_MODULES = "aioespnow apa106 btree esp32 espnow flashbdev inisetup upysh"
_PORT_MODULES = {
    "rp2": _BOARD_MODULES + _RADIO_MODULES + "lwip",
    "stm32": _BOARD_MODULES + "lcd160cr stm",
    "esp32": _BOARD_MODULES + _RADIO_MODULES + _ESP32_MODULES,
}
# How the usual drivers of sensors and of other panels begin.
_OTHER_PARTS = (
    "ads1 adxl aht bh17 bme bmp ds13 ds32 epaper gc9a hcsr hx711 i2c_lcd ili9 ina2 lcd max30 "
    "max72 mfrc mlx mpu pcd85 pico_i2c_lcd sht ssd132 ssd133 ssd135 st77 tm16 vl53"
)
# MicroPython's manual has these for all ports, though only some take them.
_KEYWORDS_OF_SOME_PORTS = "alt atten drive hard pins priority rx sample_ns tx txbuf wake"


def not_modelled(name: str) -> str:
    return "%s is not modelled by the simulator, though a board has it" % name


def _is_among(name: str, names: str) -> bool:
    """A * at the end of one of them is a wildcard."""
    return any([name == n or (n[-1] == "*" and name.startswith(n[:-1])) for n in names.split()])


def refuse_unmodelled_module(name: str, board_modules: "dict[str, Any]", more: str = "") -> None:
    """Also under its old name, such as `usocket`."""
    port = "stm32" if "pyb" in board_modules else board_modules["os"].uname().sysname
    package = name.split(".")[0]
    spellings = (package, package[1:]) if package[:1] == "u" else (package,)
    if not any([each in board_modules for each in spellings]):
        if any([_is_among(each, _PORT_MODULES[port] + " " + more) for each in spellings]):
            raise ImportError(not_modelled("the module '%s'" % name))


def no_such_module(name: str) -> ImportError:
    text = "no module named '%s'" % name
    if any(name.lower().startswith(start) for start in _OTHER_PARTS.split()):
        text += "; sensors and other panels are not modelled by the simulator"
    return ImportError(text)


def refuse_keywords(title: str, given: "Iterable[str]", unmodelled: str = "") -> None:
    """For the keyword arguments that a stand-in has no use for."""
    for name in given:
        if name in unmodelled.split():
            raise NotImplementedError(not_modelled("%s's argument %s" % (title, name)))
        text = "extra keyword arguments given"
        if name in _KEYWORDS_OF_SOME_PORTS.split():
            text += ": this port's %s takes no %s, so it is not modelled" % (title, name)
        raise TypeError(text)


def why_missing(stand_in: "Any", name: str) -> str:
    if _is_among(name, stand_in._unmodelled):
        return not_modelled(stand_in._title + "." + name)
    return "'%s' has no attribute '%s'" % (stand_in._title, name)


if TYPE_CHECKING or sys.implementation.name == "micropython":
    _Base = object  # MicroPython has no metaclasses, so its loader mends the message afterwards
else:

    class _Explaining(type):
        """For what is looked up on a class, as in `Pin.ALT_SPI`."""

        def __getattr__(cls, name: str) -> object:
            raise AttributeError(why_missing(cls, name))

        def __repr__(cls) -> str:
            return "<class '%s'>" % cls.__name__

    _Base = _Explaining("_Base", (), {"_title": "", "_unmodelled": ""})


class StandIn(_Base):
    """A module or an object of a board. `hasattr` is False for all that it lacks."""

    _title = ""
    _unmodelled = ""  # the names that the real one has besides; a * at the end is a wildcard

    if not TYPE_CHECKING:  # mypy would let every misspelt name pass

        def __getattr__(self, name: str) -> object:
            raise AttributeError(why_missing(self, name))

    def __repr__(self) -> str:
        module, _, name = self._title.partition(".")
        return "<%s>" % name if name else "<module '%s'>" % module


class Module(StandIn):
    """One that is no more than its names."""

    def __init__(self, title: str, names: "dict[str, Any]", unmodelled: str = "") -> None:
        self._title, self._unmodelled = title, unmodelled
        for name, value in names.items():
            setattr(self, name, value)


def names_in(module: object) -> "dict[str, Any]":
    return {name: getattr(module, name) for name in dir(module) if name[0] != "_"}


def bound_to(base: "Any", **parts: object) -> type:
    """A subclass for one simulated board, whose objects all know these parts of it."""
    return type(base._title.split(".")[-1], (base,), parts)


def check_imported_names(module: object, names: "Iterable[str] | None") -> None:
    """`from module import name` has to raise ImportError, and would lose the explanation."""
    if isinstance(module, StandIn):
        for name in names or ():
            try:
                if name != "*":
                    getattr(module, name)
            except AttributeError as error:
                raise ImportError("can't import name %s: %s" % (name, error)) from None
