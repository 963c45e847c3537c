"""Listens to a panel that never acknowledges, whose driver sends byte by byte."""

import machine

from tools.on_board.watch import i2c_tap, stand_ins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_TRANSFER = 40


class OneWayTap(i2c_tap.I2cTap):
    def __init__(self, *given: "Any", **named: "Any") -> None:
        super().__init__(machine.SoftI2C(*given, **named))
        self._bytes = bytearray(_LONGEST_TRANSFER + 1)
        self._count = 0
        # A slice allocates, so there is one ready for every length. The address is left out.
        whole = memoryview(self._bytes)
        self._transfers = [whole[1:end] for end in range(len(whole) + 1)]

    def start(self) -> None:
        self._count = 0
        self.bus.start()

    def write(self, data: "Any") -> "Any":
        if self._count < len(self._bytes):
            self._bytes[self._count] = data[0]
            self._count += 1
        return self.bus.write(data)

    def stop(self) -> None:
        self.bus.stop()
        i2c_tap.take_transfer(self._transfers[self._count])


stand_ins.program_machine.SoftI2C = OneWayTap
