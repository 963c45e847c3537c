"""machine.WDT."""

from host_sim.hardware.circuit import Circuit
from host_sim.hardware.clock import Alarm
from host_sim.stand_ins.pins import whole_number
from host_sim.stand_ins.unmodelled import StandIn

_LONGEST_MS = {"RP2040": 8388, "RP2350": 16777, "STM32": 32768}


class WDT(StandIn):
    """A chip has one, and nothing stops it."""

    _title = "machine.WDT"
    circuit: Circuit
    shared: "list[Alarm]"  # empty until the first is made

    def __init__(self, id: int = 0, timeout: int = 5000) -> None:
        if whole_number(id):
            raise ValueError("WDT(%d) doesn't exist" % id)
        if whole_number(timeout) <= 0:
            raise ValueError("WDT timeout too short")
        for chip, longest_ms in _LONGEST_MS.items():
            if chip in self.circuit.board.machine and timeout > longest_ms:
                raise ValueError("timeout exceeds %d" % longest_ms)
        if not self.shared:
            self.shared.append(Alarm(0, 0, self.circuit.reset_chip, "WDT_RESET"))
            self.circuit.clock.events.append(self.shared[0])
        self.shared[0].period_us = timeout * 1000
        self.feed()

    def feed(self) -> None:
        self.circuit.clock.spin()
        self.shared[0].due_us = self.circuit.clock.now_us + self.shared[0].period_us
