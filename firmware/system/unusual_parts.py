"""Makes the drivers that only some wiring needs. Each raises ImportError if a build lacks it."""

import machine
from machine import Pin
from micropython import const

from firmware.boards.names import BUTTON_NAMES
from firmware.drivers.oled import Oled
from firmware.drivers.panel_link import I2cLink, PanelLink

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    Wiring = dict[str, Any]


def oled_in_steps(wiring: "Wiring", usual_link: PanelLink) -> "Generator[int, None, Oled]":
    """Yields how many milliseconds to wait."""
    link = _link(wiring, usual_link)
    if wiring["chip"] == "sh1107":
        from firmware.drivers.sh1107 import Sh1107

        return Sh1107(link, "sh1107")
    if wiring["chip"] == "ssd1309":
        from firmware.drivers.ssd1309 import Ssd1309

        oled = Ssd1309(link, wiring.get("ssd1309_offset", 0))
        yield from oled.reset_in_steps()
        return oled
    return Oled(link, wiring["chip"], wiring["offset"])


def add_to_pins(wiring: "Wiring", pins: "list[Any]") -> None:
    """`pins` are the buttons'. Some are replaced by what only looks like a pin."""
    _high_output(wiring.get("buzzer_enable"))
    if wiring["port"] == "esp32":
        from firmware.drivers.soft_irq_pin import SoftIrqPin

        pins[:] = [None if pin is None else SoftIrqPin(pin) for pin in pins]
    if wiring.get("family") == "rp2350":
        from firmware.drivers.polled_pin import PolledPin

        # Up to MicroPython 1.28, an interrupt on one of these pins corrupts memory.
        for button, name in enumerate(BUTTON_NAMES):
            if wiring.get(name) in range(30, 48):
                pins[button] = PolledPin(pins[button])
    if "stick_x" in wiring:
        from firmware.drivers.joystick import add_joystick

        add_joystick(pins, BUTTON_NAMES, wiring)


def _link(wiring: "Wiring", usual: PanelLink) -> PanelLink:
    if wiring["bus"] == "spi":
        from firmware.drivers.spi_link import SpiLink

        # STM32 refuses to be told a bus's pins. Only ESP32 can do with no MISO.
        names = () if wiring["port"] == "stm32" else ("sck", "mosi", "miso")
        pins: Any = {name: None if wiring[name] is None else Pin(wiring[name]) for name in names}
        spi = machine.SPI(wiring["spi"], baudrate=wiring["speed"], **pins)
        return SpiLink(spi, Pin(wiring["dc"], Pin.OUT), _high_output(wiring.get("cs")), usual.reset)
    if not wiring.get("ack", True):
        from firmware.drivers.one_way_i2c import OneWayI2c

        bus = (OneWayI2c, (Pin(wiring["scl"]), Pin(wiring["sda"])), {"freq": wiring["speed"]})
        return I2cLink(bus, wiring["address"], usual.reset)
    return usual


def _high_output(pin: "Any") -> "Pin | None":
    return None if pin is None else Pin(pin, Pin.OUT, value=1)
