"""Shows the board's copy of its panel on the simulator's model of the chip."""

from typing import Any

from host_sim.hardware.oled_chip import OledChip
from host_sim.simulator import panel_for
from tools.on_board.watch.protocol import (
    COLUMN_ORDER,
    CONTRAST,
    INVERSION,
    PAYLOAD_BYTES,
    PICTURE_PARTS,
    POWER,
    RAM_BYTES,
    ROW_ORDER,
    SH1106_PUMP,
)

# What every driver's set-up does, and the board does not pass on: the pump, and an SH1107's offset.
_SET_UP = {"ssd1306": b"\x8d\x14", "sh1107": b"\xd3\x60"}


def page_bytes(wiring: dict[str, Any]) -> int:
    return RAM_BYTES // panel_for(wiring).pages


class Panel:
    def __init__(self, wiring: dict[str, Any]) -> None:
        self._wiring = wiring
        self._memory = bytearray(PICTURE_PARTS * PAYLOAD_BYTES)
        self._is_stale = False
        self._chip = self._new_chip(wiring)

    def take(self, part: int, payload: bytes) -> None:
        self._memory[part * PAYLOAD_BYTES : (part + 1) * PAYLOAD_BYTES] = payload
        self._is_stale = True

    def chip(self) -> OledChip:
        """Brought up to date."""
        if self._is_stale:
            self._is_stale = False
            settings = self._memory[RAM_BYTES:]
            if settings[SH1106_PUMP] == 0x8B and self._chip.chip == "ssd1306":
                self._chip = self._new_chip(self._wiring | {"chip": "sh1106"})
            commands = [settings[each] for each in (COLUMN_ORDER, ROW_ORDER, INVERSION, POWER)]
            self._send(bytes([*filter(None, commands), 0x81, settings[CONTRAST]]), False)
            size = RAM_BYTES // self._chip.pages
            for page in range(self._chip.pages):
                self._send(bytes([0xB0 | page, 0x00, 0x10]), False)
                self._send(self._memory[page * size :][: min(size, self._chip.columns)], True)
        return self._chip

    def _new_chip(self, wiring: dict[str, Any]) -> OledChip:
        self._chip = panel_for(wiring)
        self._send(_SET_UP.get(self._chip.chip, b""), False)
        return self._chip

    def _send(self, data: bytes | bytearray, is_data: bool) -> None:
        for byte in data:
            self._chip.take(byte, is_data)
