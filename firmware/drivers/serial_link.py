"""The UART that joins two boards."""

from binascii import crc32
from time import ticks_us

import machine
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

BAUD_RATE = const(115_200)
_RECEIVE_BYTES = const(256)  # a quarter of a second of frames, for while a screen is loaded


def open_serial_link(wiring: "dict[str, Any]") -> machine.UART:
    keywords: dict[str, Any] = {"rxbuf": _RECEIVE_BYTES, "timeout": 0}
    if wiring["port"] != "stm32":  # which fixes a UART's pins, and refuses to be told them
        keywords.update(tx=machine.Pin(wiring["tx"]), rx=machine.Pin(wiring["rx"]))
    return machine.UART(wiring["uart"], BAUD_RATE, **keywords)


def link_id() -> int:
    """Differs from board to board, and from call to call."""
    return int(crc32(machine.unique_id() + str(ticks_us()).encode())) & 0xFFFFFF
