"""Makes the drivers for this board's wiring. It is needed only at power-on."""

from time import sleep_ms

import machine
from machine import Pin
from micropython import const

from firmware.boards.names import BUTTON_NAMES, UNUSUAL
from firmware.boards.wiring import load_wiring
from firmware.drivers.buttons import Buttons
from firmware.drivers.buzzer import Buzzer, PwmBuzzer
from firmware.drivers.oled import Oled
from firmware.drivers.panel_link import I2cLink
from firmware.system.hardware import Hardware

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    Wiring = dict[str, Any]

_ALL_BUTTONS = const(-1)  # every bit is set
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
    pins: list[Any] = [
        None if wiring.get(name) is None else Pin(wiring[name], Pin.IN, pull)
        for name in BUTTON_NAMES
    ]
    link = _i2c_link(wiring)
    oled: Oled | None = None
    if [word for word in UNUSUAL if word in wiring or word in wiring.values()]:
        try:
            from firmware.system.unusual_parts import add_to_pins, oled_in_steps

            oled = yield from oled_in_steps(wiring, link)
            add_to_pins(wiring, pins)
        except ImportError:  # a linked build has only the drivers that its config asked for
            print("config.json needs a driver that is not here; run tetris flash again")
            wiring["chip"] = "auto"
    oled = oled or Oled(link, wiring["chip"], wiring["offset"])
    for tries_left in range(_PANEL_TRIES - 1, -1, -1):
        oled.init_display(quiet=tries_left > 0)
        if oled.online:
            break
        yield 25
    # Last, so that the pull resistors have had time to settle the pins.
    buttons = Buttons(pins, wiring["active_high"])
    if wiring["port"] == "esp32":  # its queue of interrupts is short, and bounce can fill it
        buttons.polled = _ALL_BUTTONS
    return Hardware(wiring, oled, buttons, buzzer)


def _buzzer(wiring: "Wiring") -> Buzzer:
    if wiring["buzzer"] is None:
        return Buzzer()
    rest_level = wiring.get("buzzer_rest", 0)
    pin = Pin(wiring["buzzer"], Pin.OUT, value=rest_level)
    if hasattr(machine, "PWM"):
        return PwmBuzzer(pin, rest_level)
    from firmware.drivers.timer_buzzer import TimerBuzzer

    timer, channel = wiring["buzzer_timer"]
    return TimerBuzzer(pin, timer, channel, rest_level)


def _i2c_link(wiring: "Wiring") -> I2cLink:
    """It leaves SCL and SDA alone until it connects."""
    wires = Pin(wiring["scl"]), Pin(wiring["sda"])
    keywords = {"freq": wiring["speed"]}
    bus: Any = (machine.SoftI2C, wires, keywords)  # for pins that are not those of a hardware bus
    if wiring["i2c"] is not None:
        bus = (machine.I2C, (wiring["i2c"],), keywords)
        if wiring["port"] != "stm32":  # which refuses to be told a bus's pins
            keywords["scl"], keywords["sda"] = wires
    reset = wiring.get("reset")
    reset = None if reset is None else Pin(reset, Pin.OUT, value=1)
    return I2cLink(bus, wiring["address"], reset, wires)
