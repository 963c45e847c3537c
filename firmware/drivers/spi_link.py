"""A panel on SPI. Loaded only where there is one."""

from machine import SPI, Pin

from firmware.drivers.panel_link import PanelLink


class SpiLink(PanelLink):
    def __init__(self, bus: SPI, dc: Pin, cs: "Pin | None", reset: "Pin | None") -> None:
        super().__init__(b"", reset)
        self._bus = bus
        self._dc = dc
        self._cs = cs
        self._cursor = bytearray(3)

    def command(self, commands: bytes) -> None:
        self._write(0, commands)

    def send(self, page: int, column: int, count: int) -> None:
        self._cursor[0] = 0xB0 | page
        self._cursor[1] = column & 15
        self._cursor[2] = 0x10 | column >> 4
        self._write(0, self._cursor)
        if count:  # STM32 and ESP32 refuse a write of no bytes
            self._write(1, self._packets[count])

    def _write(self, is_data: int, data: "bytes | bytearray | memoryview") -> None:
        self._dc.value(is_data)
        if self._cs is not None:
            self._cs.value(0)
        self._bus.write(data)
        if self._cs is not None:
            self._cs.value(1)
