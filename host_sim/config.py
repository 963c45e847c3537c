"""Checks a user's TOML config against a board, and turns it into the firmware's wiring keys."""

import re
import tomllib
from typing import Any

from firmware.boards.names import BUTTON_NAMES
from host_sim.boards import STM32_TIMERS, BoardFacts
from host_sim.errors import InputError
from host_sim.oled_chip import CHIPS
from host_sim.scripting.script import suggestion
from host_sim.simulator import default_wiring
from host_sim.user_text import read_user_text

CONFIG_LIMIT_KIB = 64
BUS_PINS = {"i2c": ("scl", "sda"), "spi": ("sck", "mosi", "dc", "cs")}
SPEEDS = {"i2c": (100_000, 1_000_000), "spi": (100_000, 10_000_000)}  # an L4 goes no slower
SPI_SPEED = 4_000_000  # the most that an SH1106 is rated for
MAY_BE_ABSENT = (*BUTTON_NAMES[3:], "buzzer", "cs", "reset")
RANGES = {"repeat_delay_ms": (60, 1000), "repeat_ms": (10, 500), "offset": (0, 4)}
WORDS = {"active": ("low", "high"), "chip": ("auto", *CHIPS), "bus": tuple(BUS_PINS)}
SECTIONS = {
    "buttons": (*BUTTON_NAMES, "active", "repeat_delay_ms", "repeat_ms"),
    "buzzer": ("pin",),
    "panel": (
        "chip",
        "bus",
        "address",
        "offset",
        "speed",
        *BUS_PINS["i2c"],
        *BUS_PINS["spi"],
        "reset",
    ),
}


def load_config(name: str, board: BoardFacts) -> dict[str, Any]:
    text = read_user_text(name, CONFIG_LIMIT_KIB)
    try:
        return parse_config(text, board)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def parse_config(text: str, board: BoardFacts) -> dict[str, Any]:
    """Return only what differs from the board's profile."""
    config: dict[str, Any] = {}
    for key, value in _flatten(_read_toml(text)).items():
        if key in WORDS:
            if value not in WORDS[key]:
                raise InputError(f"{key} cannot be {value!r}; {suggestion(str(value), WORDS[key])}")
            config.update({"active_high": value == "high"} if key == "active" else {key: value})
        elif key in RANGES:
            config[key] = _number(key, value, *RANGES[key])
        elif key == "address":
            config[key] = _address(value)
        elif key == "speed":
            config[key] = value  # its range depends on the bus
        else:
            config[key] = _pin(key, value, board)
    _complete(config, board)
    profile = default_wiring(board)
    return {key: value for key, value in sorted(config.items()) if value != profile.get(key, ...)}


def _read_toml(text: str) -> dict[str, Any]:
    # Letter case never matters here, and a bare word such as GP4 is taken as if in quotes.
    bare_word = r"(?m)^([\w. \t]+=[ \t]*)(?!true\b|false\b)([a-z]\w*|0\d+)(?=[ \t]*(?:#|$))"
    try:
        return tomllib.loads(re.sub(bare_word, r'\1"\2"', text.lower()))
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}") from None


def _flatten(document: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for section, table in document.items():
        if section == "buzzer" and not isinstance(table, dict):
            table = {"pin": table}
        if section not in SECTIONS or not isinstance(table, dict):
            raise InputError(_unknown(section, "", SECTIONS))
        for key, value in table.items():
            if key not in SECTIONS[section]:
                raise InputError(_unknown(key, f" in [{section}]", SECTIONS[section]))
            values["buzzer" if key == "pin" else key] = (
                value.strip() if isinstance(value, str) else value
            )
    return values


def _unknown(key: str, place: str, known: Any) -> str:
    if key in SECTIONS:
        return f"{key} is a section; write [{key}] on a line of its own"
    homes = [section for section, keys in SECTIONS.items() if key in keys]
    fix = f"put it under [{homes[0]}]" if homes else suggestion(key, known)
    return f"unknown key {key!r}{place}; {fix}"


def _number(key: str, value: Any, lowest: int, highest: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or not lowest <= value <= highest:
        raise InputError(f"{key} is {value!r}; use a whole number from {lowest} to {highest}")
    return value


def _address(value: Any) -> int:
    # Many panels have the address printed with the write bit included: 0x78 or 0x7A.
    for address, spellings in ((0, ("auto",)), (0x3C, (0x3C, 0x78)), (0x3D, (0x3D, 0x7A))):
        if any(
            value in (n, f"{n}") or (address and value in (f"{n:x}", f"{n:#x}")) for n in spellings
        ):
            return address
    raise InputError(f'address is {value!r}; use 0x3C, 0x3D or "auto"')


def _pin(role: str, value: Any, board: BoardFacts) -> int | str | None:
    if value is False or value in ("none", "no", "off"):
        if role not in MAY_BE_ABSENT:
            raise InputError(f"{role} needs a pin; the game cannot do without it")
        return None
    text = str(value).upper()
    if board.port == "rp2":
        number = re.fullmatch(r"(?:GP|GPIO)? ?([0-9]{1,3})", text)
        name = board.port_name(int(number[1])) if number else None
    else:
        name = text if text in board.pins else board.port_name(text)
    if name is None:
        example = board.label(default_wiring(board)["left"])
        raise InputError(
            f'{role} = {text}: the {board.name} has no such pin; write one as "{example}"'
        )
    if name in board.reserved:
        raise InputError(f"{role} = {text}: {board.reserved[name]} uses that pin; choose another")
    return board.pin_id(name)


def _complete(config: dict[str, Any], board: BoardFacts) -> None:
    """Check the wiring as a whole, and add what follows from it."""
    bus = config.get("bus", "i2c")
    for key in (*BUS_PINS["spi" if bus == "i2c" else "i2c"], *(("address",) * (bus == "spi"))):
        if key in config:
            raise InputError(f'{key} has no meaning with bus = "{bus}"; remove it, or change bus')
    if "speed" in config:
        config["speed"] = _number("speed", config["speed"], *SPEEDS[bus])
    if config.get("offset") and config.get("chip") in ("ssd1306", "ssd1309"):
        raise InputError('only an SH1106 has spare columns; remove offset, or set chip = "sh1106"')
    if bus == "spi":
        for key, pin in zip((*BUS_PINS["spi"], "reset"), board.usual_spi, strict=True):
            config.setdefault(key, board.pin_id(pin))
        config.setdefault("speed", SPI_SPEED)
    wiring = default_wiring(board) | config
    pins = _distinct_pins(wiring, (*BUTTON_NAMES, "buzzer", "reset", *BUS_PINS[bus]), board)
    config.update(_spi_bus(pins, board) if bus == "spi" else _i2c_bus(pins, board))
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
    # The panel has no MISO, but the bus takes a pin for it all the same.
    candidates = [pin for pin in board.miso_pins(bus, pins["sck"]) if pin not in board.reserved]
    free = [pin for pin in candidates if pin not in pins.values()]
    if not free:
        names = " or ".join(board.label(board.pin_id(pin)) for pin in candidates)
        raise InputError(f"this SPI bus takes {names} as its MISO; leave that pin free")
    return {"spi": bus, "miso": board.pin_id(free[0])}
