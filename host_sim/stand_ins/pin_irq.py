"""What `Pin.irq` returns."""

from host_sim.stand_ins.unmodelled import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Esp32Irq(StandIn):
    _title = "machine.IRQ"

    def __init__(self, pin: "Any") -> None:
        self._pin, self._line = pin, pin.line

    def __call__(self) -> None:
        """Run the handler now."""
        if self._line.handler:
            self._pin.circuit.clock.interrupt(self._line.handler, self._line.handler_argument)

    def trigger(self, trigger: "int | None" = None) -> int:
        """It returns the one that was set before."""
        before: int = self._pin._trigger_of(self._line.trigger)
        if trigger is not None:
            self._line.trigger = self._pin._edges_of(trigger)
        return before


class Rp2Irq(Esp32Irq):
    _title = "machine.irq"

    def flags(self) -> int:
        return int(self._line.last_edge)
