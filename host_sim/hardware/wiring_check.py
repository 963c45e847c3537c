"""Checks a config's wiring as a whole: pins that clash, and pins that cannot do their job."""

from typing import Any

from firmware.boards.names import BUTTON_NAMES
from host_sim.errors import InputError
from host_sim.hardware.boards import STM32_TIMERS, BoardFacts
from host_sim.hardware.link_check import link_roles, link_uart
from host_sim.simulator import default_wiring

BUS_PINS = {"i2c": ("scl", "sda"), "spi": ("sck", "mosi", "dc", "cs")}
SPI_SPEED = 4_000_000  # the most that an SH1106 is rated for
_AXES = ("stick_x", "stick_y")


def wiring_warnings(config: dict[str, Any], board: BoardFacts) -> list[str]:
    """What works only with a resistor that the config cannot tell of."""
    wiring = default_wiring(board) | config
    warnings = []
    if wiring["active_high"] and "RP2350" in board.machine:
        warnings.append(
            "on an RP2350 a button to 3V3 can stay pressed for ever (erratum E9); give each "
            "a resistor of 8.2 kOhm or less to GND, or wire them to GND"
        )
    for name in BUTTON_NAMES:
        if (pin := board.port_name(wiring.get(name))) in board.inputs_only:
            rail = "GND" if wiring["active_high"] else "3V3"
            warnings.append(f"{pin} has no pull resistor; give {name} one of 10 kOhm to {rail}")
    return warnings


def complete_wiring(config: dict[str, Any], board: BoardFacts) -> None:
    """Check it, and add what follows from it."""
    bus = config.get("bus", "i2c")
    if bus == "spi":
        for key, pin in zip((*BUS_PINS["spi"], "reset"), board.usual_spi, strict=True):
            config.setdefault(key, board.pin_id(pin))
        config.setdefault("speed", SPI_SPEED)
    link = link_roles(config)
    wiring = default_wiring(board) | config
    outputs = ("buzzer", "buzzer_enable", "reset", *BUS_PINS[bus])
    pins = _distinct_pins(wiring, (*BUTTON_NAMES, *_AXES, *outputs, *link), board)
    for role, pin in pins.items():
        if role in outputs and pin in board.inputs_only:
            raise InputError(f"{role} = {pin}: that pin can only be an input; choose another")
        if role in _AXES and pin not in board.adc_pins:
            able = [p for p in board.adc_pins if p not in (*pins.values(), *board.reserved)]
            raise InputError(
                f"{role[-1]} = {board.label(wiring[role])}: that pin has no ADC; use one of "
                + ", ".join(board.label(board.pin_id(pin)) for pin in able[:6])
            )
    config.update(_spi_bus(pins, board) if bus == "spi" else _i2c_bus(pins, board))
    if link:
        config["uart"] = link_uart(pins, board)
    if board.port == "stm32" and "buzzer" in pins:
        if pins["buzzer"] not in STM32_TIMERS:
            able = [
                p
                for p in STM32_TIMERS
                if p in board.pins and p not in (*pins.values(), *board.reserved)
            ]
            raise InputError(
                f"buzzer = {wiring['buzzer']}: no timer can drive that pin; "
                f"use one of {', '.join(str(board.pin_id(pin)) for pin in able[:6])}"
            )
        config["buzzer_timer"] = STM32_TIMERS[pins["buzzer"]]


def _distinct_pins(
    wiring: dict[str, Any], roles: tuple[str, ...], board: BoardFacts
) -> dict[str, str]:
    pins: dict[str, str] = {}
    for role in roles:
        if name := board.port_name(wiring.get(role)):
            for other, used in pins.items():
                if used == name:
                    raise InputError(
                        f"{board.label(wiring[role])} is used twice, for {other} and for {role}; "
                        "give one of them another pin (what is left out keeps its usual pin)"
                    )
            pins[role] = name
    return pins


def _i2c_bus(pins: dict[str, str], board: BoardFacts) -> dict[str, Any]:
    scl, sda = pins["scl"], pins["sda"]
    bus = board.i2c_bus(scl, sda)
    if bus is None and board.port == "rp2":  # STM32 falls back on SoftI2C
        even = min(int(sda[2:]) & ~1, 26)
        swapped = board.i2c_bus(sda, scl) is not None
        fix = "swap them" if swapped else f"use, for one, sda = GP{even} with scl = GP{even + 1}"
        raise InputError(f"SDA {sda} and SCL {scl} are not an I2C pair; {fix}")
    return {"i2c": bus}


def _spi_bus(pins: dict[str, str], board: BoardFacts) -> dict[str, Any]:
    bus = board.spi_bus(pins["sck"], pins["mosi"])
    if bus is None:
        sck, mosi, usual_sck, usual_mosi = (
            board.label(board.pin_id(pin))
            for pin in (pins["sck"], pins["mosi"], *board.usual_spi[:2])
        )
        raise InputError(
            f"SCK {sck} and MOSI {mosi} are not an SPI pair; "
            f"use, for one, sck = {usual_sck} with mosi = {usual_mosi}"
        )
    if board.port == "esp32":
        return {"spi": bus, "miso": None}
    # The panel has no MISO, but the bus takes a pin for it all the same.
    candidates = [pin for pin in board.miso_pins(bus, pins["sck"]) if pin not in board.reserved]
    if not candidates:
        miso = board.miso_pins(bus, pins["sck"])[0]
        raise InputError(
            f"this SPI bus takes {board.pin_id(miso)} as its MISO, but {board.reserved[miso]} "
            "uses that pin; choose another sck and mosi"
        )
    free = [pin for pin in candidates if pin not in pins.values()]
    if not free:
        names = " or ".join(board.label(board.pin_id(pin)) for pin in candidates)
        raise InputError(f"this SPI bus takes {names} as its MISO; leave that pin free")
    return {"spi": bus, "miso": board.pin_id(free[0])}
