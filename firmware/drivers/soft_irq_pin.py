"""A button's pin on ESP32, whose `Pin.irq` has no `hard`."""

from machine import Pin
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


class SoftIrqPin:
    """Its handler runs between two bytecodes, so an edge in a bus transfer is noted after it."""

    def __init__(self, pin: Pin) -> None:
        self._pin = pin
        self.value = pin.value

    def irq(self, handler: "Any", trigger: int = 0, hard: bool = False) -> None:
        self._pin.irq(handler=handler, trigger=trigger)
