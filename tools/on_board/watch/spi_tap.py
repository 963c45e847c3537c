"""Listens to a panel on SPI."""

import machine

from tools.on_board.watch import panel_copy, stand_ins
from tools.on_board.watch.choices import DC_PIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SpiTap:
    MSB, LSB = machine.SPI.MSB, machine.SPI.LSB

    def __init__(self, *given: "Any", **named: "Any") -> None:
        self._bus = machine.SPI(*given, **named)
        self._is_data = machine.Pin(DC_PIN)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._bus, name)

    def write(self, data: "Any") -> None:
        self._bus.write(data)
        if self._is_data.value():
            panel_copy.take_data(data, 0)
        else:
            panel_copy.take_commands(data, 0)


stand_ins.program_machine.SPI = SpiTap
