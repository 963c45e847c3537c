"""Makes the drivers for this board's wiring. It is needed only at power-on."""

from time import sleep_ms

import machine
from machine import Pin
from micropython import const

from firmware.boards.names import BUTTON_NAMES
from firmware.boards.wiring import load_wiring
from firmware.drivers.buttons import Buttons
from firmware.drivers.buzzer import Buzzer, PwmBuzzer
from firmware.drivers.oled import Oled
from firmware.drivers.panel_link import I2cLink, PanelLink
from firmware.system.hardware import Hardware

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    Wiring = dict[str, Any]

_PANEL_TRIES = const(6)  # 25 ms apart: a panel may need 100 ms after power-on


def bring_up() -> Hardware:
    """For a program that may block."""
    waits = bring_up_in_steps()
    try:
        while True:
            sleep_ms(next(waits))
    except StopIteration as end:
        hardware: Hardware = end.value
        return hardware


def bring_up_in_steps() -> "Generator[int, None, Hardware]":
    """Yields how many milliseconds to wait."""
    wiring = load_wiring()
    buzzer = _buzzer(wiring)
    pull = Pin.PULL_DOWN if wiring["active_high"] else Pin.PULL_UP
    pins = [
        None if wiring.get(name) is None else Pin(wiring[name], Pin.IN, pull)
        for name in BUTTON_NAMES
    ]
    oled = Oled(_link(wiring), wiring["chip"], wiring["offset"])
    for tries_left in range(_PANEL_TRIES - 1, -1, -1):
        oled.init_display(quiet=tries_left > 0)
        if oled.online:
            break
        yield 25
    # Last, so that the pull resistors have had time to settle the pins.
    return Hardware(wiring, oled, Buttons(pins, wiring["active_high"]), buzzer)


def _buzzer(wiring: "Wiring") -> Buzzer:
    if wiring["buzzer"] is None:
        return Buzzer()
    pin = Pin(wiring["buzzer"], Pin.OUT, value=0)
    if hasattr(machine, "PWM"):
        return PwmBuzzer(pin)
    from firmware.drivers.timer_buzzer import TimerBuzzer

    return TimerBuzzer(pin, *wiring["buzzer_timer"])


def _link(wiring: "Wiring") -> PanelLink:
    reset = _output(wiring.get("reset"))
    if wiring["bus"] == "spi":
        from firmware.drivers.spi_link import SpiLink

        pins = _bus_pins(wiring, "sck", "mosi", "miso")
        spi = machine.SPI(wiring["spi"], baudrate=wiring["speed"], **pins)
        return SpiLink(spi, Pin(wiring["dc"], Pin.OUT), _output(wiring.get("cs")), reset)
    keywords = _bus_pins(wiring, "scl", "sda")
    keywords["freq"] = wiring["speed"]
    bus: Any = (machine.I2C, (wiring["i2c"],), keywords)
    if wiring["i2c"] is None:  # the pins are not those of a hardware bus
        bus = (machine.SoftI2C, (Pin(wiring["scl"]), Pin(wiring["sda"])), keywords)
    return I2cLink(bus, wiring["address"], reset)


def _bus_pins(wiring: "Wiring", *names: str) -> "Wiring":
    """rp2 needs to be told a bus's pins, and STM32 refuses to be."""
    return {name: Pin(wiring[name]) for name in names if wiring["port"] == "rp2"}


def _output(pin: "Any") -> "Pin | None":
    return None if pin is None else Pin(pin, Pin.OUT, value=1)
