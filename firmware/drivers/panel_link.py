"""How commands and pixels reach an OLED controller, and the usual way, I2C."""

from time import sleep_ms

from machine import I2C, Pin, SoftI2C
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    BusRecipe = tuple[Any, tuple[Any, ...], dict[str, Any]]

# The longest write. It takes 1 ms at 400 kHz, and stays far from rp2's timeout at 100 kHz.
RUN_BYTES = const(32)

_EIO = const(5)
_DISPLAY_OFF_BIT = const(0x40)


class PanelLink:
    """Sends runs of bytes from `payload`. Every method raises OSError when the bus fails."""

    def __init__(self, header: bytes, reset: "Pin | None") -> None:
        self.reset = reset
        self._packet = bytearray(header + bytes(RUN_BYTES))
        self.payload = memoryview(self._packet)[len(header) :]
        # A slice allocates, so there is one ready for every length.
        whole = memoryview(self._packet)
        self._packets = [whole[: len(header) + count] for count in range(RUN_BYTES + 1)]

    def connect(self) -> None:
        if self.reset is not None:
            for level in (0, 1):
                self.reset.value(level)
                sleep_ms(2)

    def command(self, commands: bytes) -> None:
        raise NotImplementedError

    def send(self, page: int, column: int, count: int) -> None:
        """`count` is at most RUN_BYTES."""
        raise NotImplementedError

    def read(self, count: int) -> bytes:
        """What the controller answers, on a bus where it can."""
        return b""

    def says_off(self) -> bool:
        """Whether the controller reports its display as off. Not every one can tell."""
        return False


class I2cLink(PanelLink):
    def __init__(
        self,
        bus: "BusRecipe",
        address: int = 0,
        reset: "Pin | None" = None,
        wires: "tuple[Pin, Pin] | None" = None,
    ) -> None:
        """`bus` is a class, its arguments and its keywords. With no address, both are tried.

        `wires` are SCL and SDA, for freeing the bus.
        """
        # Three single commands (page, column low, column high), then data: one transfer.
        super().__init__(b"\x80\x00\x80\x00\x80\x00\x40", reset)
        self._recipe = bus
        self._wires = wires
        self._addresses = (address,) if address else (0x3C, 0x3D)
        self.address = self._addresses[0]
        self._status = bytearray(1)

    def connect(self) -> None:
        super().connect()
        if self._wires and not self._wires[1].value():
            # A panel that was cut off in mid-byte holds SDA until it gets nine clocks and a STOP.
            try:
                by_hand = SoftI2C(*self._wires, timeout=255)
                by_hand.write(b"\xff")
                by_hand.stop()
            except OSError:
                pass  # SCL is low too; what follows tells a short from a missing panel
        # Made anew each time: an STM32F4 forgets its bus speed when it recovers from a timeout.
        kind, arguments, keywords = self._recipe
        self._bus: I2C = kind(*arguments, **keywords)
        for self.address in self._addresses:  # noqa: B020
            try:
                self.command(b"\xe3")  # no operation
                return
            except OSError:
                if self.address == self._addresses[-1]:
                    raise

    def command(self, commands: bytes) -> None:
        if self._bus.writeto(self.address, b"\x00" + commands) <= len(commands):
            raise OSError(_EIO)

    def send(self, page: int, column: int, count: int) -> None:
        packet = self._packet
        packet[1] = 0xB0 | page
        packet[3] = column & 15
        packet[5] = 0x10 | column >> 4
        # A panel that stops answering in mid-write gives a short count, not an exception.
        if self._bus.writeto(self.address, self._packets[count]) != count + 7:
            raise OSError(_EIO)

    def read(self, count: int) -> bytes:
        return self._bus.readfrom(self.address, count)

    def says_off(self) -> bool:
        self._bus.writeto(self.address, b"\x00")
        self._bus.readfrom_into(self.address, self._status)
        return self._status[0] & _DISPLAY_OFF_BIT != 0
