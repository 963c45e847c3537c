"""Listens to a panel on I2C, and answers in its place if there is none."""

from time import ticks_us

import machine

from tools.on_board.watch import panel_copy, stand_ins
from tools.on_board.watch.choices import PAGE_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PANEL = 0x3D  # or 0x3C
_DATA = 0x40  # as a transfer's first byte. Otherwise commands follow
_PLACED_DATA = 7  # our driver's data comes after this many bytes, which hold its page and column

_has_looked = False


def take_transfer(data: "Any") -> None:
    if len(data) >= _PLACED_DATA and data[0] == 0x80:
        panel_copy.written_at = ticks_us()
        place = (data[1] & 15) * PAGE_BYTES + ((data[5] & 15) << 4 | data[3])
        panel_copy.store(place, data, _PLACED_DATA, len(data) - _PLACED_DATA)
    elif data and data[0] == _DATA:
        panel_copy.take_data(data, 1)
    else:
        panel_copy.take_commands(data, 1)


class I2cTap:
    def __init__(self, bus: "Any") -> None:
        self.bus = bus

    def __getattr__(self, name: str) -> "Any":
        return getattr(self.bus, name)

    def writeto(self, address: int, data: "Any", stop: bool = True) -> "Any":
        if address | 1 != _PANEL:
            return self.bus.writeto(address, data, stop)
        if not _has_looked:
            self._look_for_panel()
        written = len(data) if panel_copy.is_missing else self.bus.writeto(address, data, stop)
        take_transfer(data)
        return written

    def writevto(self, address: int, parts: "Any", stop: bool = True) -> "Any":
        """The stock driver sends its frame so, after the one byte that says that it is data."""
        if address | 1 != _PANEL:
            return self.bus.writevto(address, parts, stop)
        written = 0 if panel_copy.is_missing else self.bus.writevto(address, parts, stop)
        panel_copy.take_data(parts[-1], 0)
        return written

    def _look_for_panel(self) -> None:
        """Only once, so that a panel which fails later is seen to fail."""
        global _has_looked
        _has_looked = True
        for address in (_PANEL - 1, _PANEL):
            try:
                self.bus.writeto(address, b"\x00\xe3")  # no operation
                return
            except OSError:
                pass
        panel_copy.is_missing = True


stand_ins.program_machine.I2C = lambda *given, **named: I2cTap(machine.I2C(*given, **named))
stand_ins.program_machine.SoftI2C = lambda *given, **named: I2cTap(machine.SoftI2C(*given, **named))
