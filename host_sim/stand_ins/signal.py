"""machine.Signal: a pin that may be on when it is low."""

from host_sim.stand_ins.pins import Pin
from host_sim.stand_ins.unmodelled import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Signal(StandIn):
    _title = "machine.Signal"
    pin_class: "type[Pin]"

    def __init__(self, pin: object, *more: "Any", invert: object = False, **named: "Any") -> None:
        if isinstance(pin, Pin):
            self._pin, self._inverts = pin, bool(more[0] if more else invert)
        else:
            self._pin, self._inverts = self.pin_class(pin, *more, **named), bool(invert)

    def value(self, on: object = None) -> "int | None":
        if on is None:
            return int(self._pin.value() != self._inverts)
        return self._pin.value(bool(on) != self._inverts)

    def __call__(self, on: object = None) -> "int | None":
        return self.value(on)

    def on(self) -> None:
        self.value(True)

    def off(self) -> None:
        self.value(False)
