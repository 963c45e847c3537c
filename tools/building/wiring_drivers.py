"""The drivers that only some wiring needs. A linked build leaves out the others."""

from collections.abc import Mapping
from typing import Any

from firmware.boards.names import UNUSUAL
from host_sim.hardware.boards import BoardFacts
from host_sim.simulator import default_wiring

# Each with the words that ask for it, as a key or a value of the wiring.
WIRING_DRIVERS = {
    "firmware.system.unusual_parts": UNUSUAL,
    "firmware.drivers.spi_link": ("spi",),
    "firmware.drivers.sh1107": ("sh1107",),
    "firmware.drivers.ssd1309": ("ssd1309",),
    "firmware.drivers.one_way_i2c": ("ack",),
    "firmware.drivers.joystick": ("stick_x",),
    "firmware.drivers.soft_irq_pin": ("esp32",),
    "firmware.drivers.polled_pin": ("rp2350",),
}


def drivers_for(board: BoardFacts | None, config: Mapping[str, Any] | None) -> list[str]:
    """A build for every board has them all."""
    if board is None:
        return list(WIRING_DRIVERS)
    wiring = {**default_wiring(board), **(config or {})}
    words = {*wiring, *map(str, wiring.values())}
    return [module for module, asking in WIRING_DRIVERS.items() if words.intersection(asking)]
