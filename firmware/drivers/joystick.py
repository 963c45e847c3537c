"""An analogue joystick as four buttons: left, right, down for soft drop and up for hard drop."""

from machine import ADC, Pin
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_CENTRE = const(32768)
# From the centre. The gap between the two keeps a trembling thumb from pressing again and again.
_PUSHED = const(16000)
_LET_GO = const(10000)
# A hard drop cannot be undone, and a stick that springs back from down overshoots.
_PUSHED_FULLY = const(26000)


class _Axis:
    def __init__(self, pin_id: "Any", flipped: bool) -> None:
        kind: Any = ADC
        # An ESP32 may measure only up to 1 V unless it is told otherwise.
        keywords = {"atten": kind.ATTN_11DB} if hasattr(kind, "ATTN_11DB") else {}
        self._adc: ADC | None = None if pin_id is None else kind(Pin(pin_id), **keywords)
        self._sign = -1 if flipped else 1

    def read(self) -> int:
        """Positive is to the right, or down."""
        return self._sign * (self._adc.read_u16() - _CENTRE) if self._adc else 0


class _Direction:
    """Looks like a pin with no interrupt, which `Buttons` polls."""

    def __init__(
        self, along: _Axis, across: _Axis, sign: int, fully: bool, button: "Any", open_level: int
    ) -> None:
        """`button` is the pin of a push button that does the same, or None."""
        self._along = along
        self._across = across
        self._sign = sign
        self._reach = _PUSHED_FULLY if fully else _PUSHED
        self._straightness = 2 if fully else 1
        self._button = button
        self._open_level = open_level
        self._pushed = False

    def value(self) -> int:
        push = self._sign * self._along.read()
        if self._pushed:
            self._pushed = push > _LET_GO
        elif push > self._reach:
            self._pushed = push >= self._straightness * abs(self._across.read())
        if self._pushed:
            return 1 - self._open_level
        return self._open_level if self._button is None else self._button.value()

    def irq(self, **_: object) -> None:
        raise OSError


def add_joystick(pins: "list[Any]", names: "tuple[str, ...]", wiring: "dict[str, Any]") -> None:
    """Put the stick's directions among the pins of the buttons, which have these names."""
    flips = wiring.get("stick_flips", "")
    x, y = _Axis(wiring["stick_x"], "x" in flips), _Axis(wiring.get("stick_y"), "y" in flips)
    directions = [("left", x, y, -1), ("right", x, y, 1)]
    if wiring.get("stick_y") is not None:
        directions += [("soft", y, x, 1), ("hard", y, x, -1)]
    open_level = 0 if wiring["active_high"] else 1
    for name, along, across, sign in directions:
        place = names.index(name)
        pins[place] = _Direction(along, across, sign, name == "hard", pins[place], open_level)
