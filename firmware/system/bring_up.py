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
_NO_DRIVER = const("config.json needs a driver that is not here; run tetris flash again")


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
    pins: list[Any] = [
        None if wiring.get(name) is None else Pin(wiring[name], Pin.IN, pull)
        for name in BUTTON_NAMES
    ]
    link, chip = _link(wiring), wiring["chip"]
    oled: Oled | None = None
    try:  # a linked build has only those of these drivers that its config asked for
        if wiring["port"] == "esp32":
            from firmware.drivers.soft_irq_pin import SoftIrqPin

            pins = [None if pin is None else SoftIrqPin(pin) for pin in pins]
        if chip == "sh1107":
            chip = "auto"  # for want of the driver
            from firmware.drivers.sh1107 import Sh1107

            oled = Sh1107(link, "sh1107")
        if chip == "ssd1309":
            from firmware.drivers.ssd1309 import Ssd1309

            oled = Ssd1309(link, wiring.get("ssd1309_offset", 0))
            yield from oled.reset_in_steps()
        if "stick_x" in wiring:
            from firmware.drivers.joystick import add_joystick

            add_joystick(pins, BUTTON_NAMES, wiring)
    except ImportError:
        print(_NO_DRIVER)
    oled = oled or Oled(link, chip, wiring["offset"])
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
    rest_level = wiring.get("buzzer_rest", 0)
    pin = Pin(wiring["buzzer"], Pin.OUT, value=rest_level)
    _output(wiring.get("buzzer_enable"))
    if hasattr(machine, "PWM"):
        return PwmBuzzer(pin, rest_level)
    from firmware.drivers.timer_buzzer import TimerBuzzer

    timer, channel = wiring["buzzer_timer"]
    return TimerBuzzer(pin, timer, channel, rest_level)


def _link(wiring: "Wiring") -> PanelLink:
    reset = _output(wiring.get("reset"))
    if wiring["bus"] == "spi":
        from firmware.drivers.spi_link import SpiLink

        pins = _bus_pins(wiring, "sck", "mosi", "miso")
        spi = machine.SPI(wiring["spi"], baudrate=wiring["speed"], **pins)
        return SpiLink(spi, Pin(wiring["dc"], Pin.OUT), _output(wiring.get("cs")), reset)
    wires = Pin(wiring["scl"]), Pin(wiring["sda"])
    keywords = {"freq": wiring["speed"]}
    bus: Any = (machine.SoftI2C, wires, keywords)  # for pins that are not those of a hardware bus
    if not wiring.get("ack", True):
        try:
            from firmware.drivers.one_way_i2c import OneWayI2c

            bus = (OneWayI2c, wires, keywords)
        except ImportError:
            print(_NO_DRIVER)
    elif wiring["i2c"] is not None:
        keywords.update(_bus_pins(wiring, "scl", "sda"))
        bus = (machine.I2C, (wiring["i2c"],), keywords)
    return I2cLink(bus, wiring["address"], reset, wires)


def _bus_pins(wiring: "Wiring", *names: str) -> "Wiring":
    """STM32 refuses to be told a bus's pins. Only ESP32 can do with no MISO."""
    return {
        name: None if wiring[name] is None else Pin(wiring[name])
        for name in names
        if wiring["port"] != "stm32"
    }


def _output(pin: "Any") -> "Pin | None":
    return None if pin is None else Pin(pin, Pin.OUT, value=1)
