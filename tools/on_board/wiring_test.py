"""Tries the panel, the buzzer and the buttons. The PC adds a call of `wiring_test`."""

import json
from time import sleep_ms, ticks_diff, ticks_ms

import machine

import firmware  # noqa: F401 (in a packed build, this makes the next import work)

# isort: split
# By its old name, which a board that release 1.0 flashed knows too.
from firmware.bring_up import bring_up, load_wiring  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def report(*items: object) -> None:
    print("@tetris", json.dumps(items))


def answers_with_wires_swapped(wiring: "dict[str, Any]") -> bool:
    bus = machine.SoftI2C(machine.Pin(wiring["sda"]), machine.Pin(wiring["scl"]), freq=100_000)
    for address in (0x3C, 0x3D):
        try:
            bus.writeto(address, b"\x00\xe3")
            return True
        except OSError:
            pass
    return False


def draw_test_picture(oled: "Any", states: "dict[str, bool]") -> None:
    """A border on the outermost pixels shows a wrong chip or offset at a glance."""
    oled.fill(0)
    oled.rect(0, 0, 128, 64, 1)
    oled.text("WIRING TEST", 20, 5)
    for x in range(4, 124, 2):
        oled.vline(x, 17, 8, 1)
    for index, name in enumerate(("left", "right", "rotate")):
        oled.rect(6 + 40 * index, 32, 36, 26, 1, states[name])
        oled.text(name[:3].upper(), 12 + 40 * index, 41, not states[name])
    oled.show()


def watch_buttons(hardware: "Any", numbers: "dict[str, int]", seconds: int) -> None:
    """Report each change, until every button has been pressed and let go."""
    states: dict[str, bool] = {}
    pressed = set()
    started = ticks_ms()
    while ticks_diff(ticks_ms(), started) < seconds * 1000:
        now = {name: hardware.buttons.is_closed(numbers[name]) for name in numbers}
        if now != states:
            states = now
            report("buttons", states)
            if hardware.oled.online:
                draw_test_picture(hardware.oled, states)
            pressed.update([name for name in numbers if states[name]])
            if len(pressed) == len(numbers) and True not in states.values():
                return
        sleep_ms(15)


def wiring_test(button_names: "tuple[str, ...]", seconds: int) -> None:
    wiring = load_wiring()
    report("wiring", wiring)
    try:
        hardware = bring_up()
    except (ValueError, OSError) as error:
        report("refused", str(error))
        return
    try:
        oled = hardware.oled
        swapped = not oled.online and wiring["bus"] == "i2c" and answers_with_wires_swapped(wiring)
        report("panel", oled.fault, oled.chip, getattr(oled.link, "address", 0), swapped)
        for hertz in (2000, 3000, 0):
            hardware.buzzer.tone(hertz)
            sleep_ms(150)
        report("beeped")
        wired = [name for name in button_names if wiring.get(name) is not None]
        wired += ["left", "right"] * ("stick_x" in wiring)
        wired += ["soft", "hard"] * (wiring.get("stick_y") is not None)
        was_online = oled.online
        watch_buttons(hardware, {name: button_names.index(name) for name in wired}, seconds)
        if was_online and not oled.online:
            report("panel lost", oled.fault)
    finally:
        hardware.close()
