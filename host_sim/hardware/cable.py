"""The wires between two boards' links. It runs on MicroPython too."""

from host_sim.errors import InputError
from host_sim.hardware.circuit import Line
from host_sim.simulator import Simulator


def link_lines(simulator: Simulator) -> "tuple[Line, Line]":
    """Its TX and its RX."""
    tx, rx = simulator.circuit.wire("tx"), simulator.circuit.wire("rx")
    if tx is None or rx is None:
        raise InputError("this wiring leaves the link no pins; name tx and rx under [link]")
    return tx, rx


class Cable:
    """Each one's TX goes to the other's RX. It begins plugged in."""

    def __init__(self, one: Simulator, two: Simulator) -> None:
        (one_tx, one_rx), (two_tx, two_rx) = link_lines(one), link_lines(two)
        self._wires = ((one_tx, two_rx), (two_tx, one_rx))
        self.plug(True)

    def plug(self, plugged: bool) -> None:
        for tx, rx in self._wires:
            if plugged:
                tx.connect(rx)
            else:
                rx.disconnect()
