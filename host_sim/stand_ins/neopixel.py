"""The `neopixel` module. The kit has no such LEDs, so their colours show only in `state`."""

from host_sim.hardware.circuit import Circuit
from host_sim.stand_ins.pins import Pin
from host_sim.stand_ins.unmodelled import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_BYTE_US = 10  # at 800 kHz


class NeoPixel(StandIn):
    _title = "neopixel.NeoPixel"
    ORDER = (1, 0, 2, 3)  # where red, green, blue and white lie among an LED's bytes
    circuit: Circuit

    def __init__(self, pin: Pin, n: int, bpp: int = 3, timing: object = 1) -> None:
        self.pin, self.n, self.bpp, self.timing = pin, n, bpp, timing
        self.buf = bytearray(n * bpp)
        pin.init(pin.OUT)

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, index: int) -> "tuple[int, ...]":
        return tuple([self.buf[place] for place in self._places(index)])

    def __setitem__(self, index: int, colour: "Sequence[int]") -> None:
        for part, place in enumerate(self._places(index)):
            self.buf[place] = colour[part] & 255

    def fill(self, colour: "Sequence[int]") -> None:
        for index in range(self.n):
            self[index] = colour

    def write(self) -> None:
        self.circuit.neopixels = [list(self[index]) for index in range(self.n)]
        self.circuit.clock.spend(len(self.buf) * _BYTE_US)

    def _places(self, index: int) -> "list[int]":
        return [index * self.bpp + offset for offset in self.ORDER[: self.bpp]]
