"""Checks a user's TOML config against a board, and turns it into the firmware's wiring keys."""

import re
import sys
import tomllib
from pathlib import Path
from typing import Any

from firmware.boards.names import BUTTON_NAMES
from host_sim.errors import InputError
from host_sim.hardware.boards import BoardFacts, board_named
from host_sim.hardware.link_check import LINK_PINS
from host_sim.hardware.oled_chip import CHIPS
from host_sim.hardware.wiring_check import BUS_PINS, complete_wiring, wiring_warnings
from host_sim.litter import paths_in
from host_sim.scripting.script import suggestion
from host_sim.simulator import default_wiring
from host_sim.user_text import read_user_text

CONFIG_LIMIT_KIB = 64
READY_CONFIGS = {
    path.stem: path for path in paths_in(Path(__file__).with_name("ready_configs"), "*.toml")
}
SPEEDS = {"i2c": (100_000, 1_000_000), "spi": (100_000, 10_000_000)}  # an L4 goes no slower
MAY_BE_ABSENT = (*BUTTON_NAMES[3:], "buzzer", "buzzer_enable", "cs", "reset", "stick_y", *LINK_PINS)
RANGES = {"repeat_delay_ms": (60, 1000), "repeat_ms": (10, 500), "offset": (0, 4)}
WORDS = {
    "active": ("low", "high"),
    "buzzer_active": ("low", "high"),
    "chip": ("auto", *CHIPS),
    "bus": tuple(BUS_PINS),
}
SECTIONS = {
    "buttons": (*BUTTON_NAMES, "active", "repeat_delay_ms", "repeat_ms"),
    "joystick": ("x", "y", "flip_x", "flip_y"),
    "buzzer": ("pin", "active", "enable"),
    "link": LINK_PINS,
    "panel": (
        "chip", "size", "width", "height", "bus", "address", "ack", "offset", "speed",
        *BUS_PINS["i2c"], *BUS_PINS["spi"], "reset",
    ),
}  # fmt: skip
_PREFIXES = {"joystick": "stick_", "buzzer": "buzzer_"}  # of a section's keys, in the wiring
_SWITCHES = ("ack", "stick_flip_x", "stick_flip_y")
_SIZE = r"([0-9]{2,4}) ?[x*\u00d7] ?([0-9]{2,4})"
_LONGER_NAMES = {"macropadrp2040": "macropad", "wavesharepicooled13": "picooled13"}


def load_config(name: str, board: BoardFacts) -> dict[str, Any]:
    """`name` is a file, or else one of the ready configs. Warnings go to standard error."""
    text = read_user_text(_file_for(name), CONFIG_LIMIT_KIB)
    try:
        config = parse_config(text, board)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    for warning in wiring_warnings(config, board):
        print(f"{name}: warning: {warning}", file=sys.stderr)
    return config


def parse_config(text: str, board: BoardFacts) -> dict[str, Any]:
    """Return only what differs from the board's profile."""
    document = _read_toml(text)
    if "board" in document:
        board = _board_meant(str(document.pop("board")), board)
    values = _flatten(document)
    _check_size(values)
    config: dict[str, Any] = {}
    for key, value in values.items():
        if key in WORDS:
            if key == "chip":
                check_chip(str(value))
            if value not in WORDS[key]:
                typed = key.removeprefix("buzzer_")
                raise InputError(
                    f"{typed} cannot be {value!r}; {suggestion(str(value), WORDS[key])}"
                )
            config.update({"active_high": value == "high"} if key == "active" else {key: value})
        elif key in RANGES:
            config[key] = _number(key, value, *RANGES[key])
        elif key in _SWITCHES:
            config[key] = _switch(key, value)
        elif key == "address":
            config[key] = _address(value)
        elif key == "speed":
            config[key] = value  # its range depends on the bus
        else:
            config[key] = _pin(key, value, board)
    for settle in (_settle_panel, _settle_buzzer, _settle_joystick):
        settle(config)
    complete_wiring(config, board)
    profile = default_wiring(board)
    return {key: value for key, value in sorted(config.items()) if value != profile.get(key, ...)}


def check_chip(name: str) -> None:
    """Refuse a panel that exists and cannot be driven. One with a similar name is no help."""
    if size := re.search(_SIZE, name):
        _check_size({"size": size[0]})
    chip = re.match(r"([a-z]{2,3})[ _-]?([0-9]{3,5}[a-z]?)\b", name)
    if chip and chip[1] + chip[2] not in CHIPS:
        raise InputError(
            f"the game cannot drive the {(chip[1] + chip[2]).upper()}; "
            f"it needs a 128x64 OLED with one of {', '.join(CHIPS)}"
        )


def _check_size(values: dict[str, Any]) -> None:
    size = str(values.pop("size", "128x64"))
    given = re.fullmatch(_SIZE, size)
    if not given:
        raise InputError(f'size is {size!r}; write it as "128x64"')
    width = _number("width", values.pop("width", given[1]), 1, 9999)
    height = _number("height", values.pop("height", given[2]), 1, 9999)
    if {width, height} != {128, 64}:
        raise InputError(f"the game cannot drive a panel of {width}x{height}; it needs 128x64")


def _file_for(name: str) -> str:
    if name == "-" or Path(name).is_file() or re.search(r"[/\\]|\.toml$", name.lower()):
        return name
    wanted = _letters_of(name)
    for ready, path in READY_CONFIGS.items():
        if _letters_of(ready) == _LONGER_NAMES.get(wanted, wanted):
            return str(path)
    if Path(name).exists():
        return name
    raise InputError(
        f"cannot read {name}: there is no such file, and the ready configs are "
        + ", ".join(READY_CONFIGS)
    )


def _letters_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _board_meant(name: str, chosen: BoardFacts) -> BoardFacts:
    """Many RP2040 boards run the Pico's MicroPython, and so give its name for their own."""
    meant = board_named(name)
    is_alike = meant.name == chosen.name or meant.port == chosen.port == "rp2"
    if not (is_alike and set(meant.pins) <= set(chosen.pins)):
        raise InputError(f"this is for --board {meant.name}, and does not suit the {chosen.name}")
    return chosen if meant.name == chosen.name else meant


def _read_toml(text: str) -> dict[str, Any]:
    # Letter case never matters here, and a bare word such as GP4 is taken as if in quotes.
    bare_word = (
        r"(?m)^([\w. \t]+=[ \t]*)(?!true\b|false\b)([a-z][\w-]*|0\d+|[1-9]\d*x\d+)(?=[ \t]*(?:#|$))"
    )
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
            name = "buzzer" if key == "pin" else _PREFIXES.get(section, "") + key
            values[name] = value.strip() if isinstance(value, str) else value
    return values


def _unknown(key: str, place: str, known: Any) -> str:
    if key in SECTIONS:
        return f"{key} is a section; write [{key}] on a line of its own"
    if key == "board":
        return "board belongs on the first line, before any section"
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


def _switch(key: str, value: Any) -> bool:
    word = str(value).lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise InputError(f"{key.removeprefix('stick_')} is {value!r}; use true or false")
    return word in ("true", "yes", "on", "1")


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
        if role not in (*MAY_BE_ABSENT, "left", "right"):  # a joystick may stand for those two
            raise InputError(f"{role} needs a pin; the game cannot do without it")
        return None
    text = str(value).upper()
    if board.port != "stm32":
        number = re.fullmatch(r"(?:GP|GPIO|IO)? ?([0-9]{1,3})", text)
        name = board.port_name(int(number[1])) if number else None
    else:
        name = text if text in board.pins else board.port_name(text)
    if name is None:
        example = board.label(default_wiring(board)["left"])
        raise InputError(
            f'{role} = {text}: the {board.name} has no such pin; write one as "{example}"'
        )
    if name in board.reserved:
        fix = "choose another"
        if board.port == "rp2":
            chip = board.machine.split()[-1].lower()
            fix += f', or if this is no Pico, put board = "{chip}" on the first line'
        raise InputError(f"{role} = {text}: {board.reserved[name]} uses that pin; {fix}")
    return board.pin_id(name)


def _settle_panel(config: dict[str, Any]) -> None:
    bus, chip = config.get("bus", "i2c"), config.get("chip", "auto")
    for key in BUS_PINS["spi"] if bus == "i2c" else (*BUS_PINS["i2c"], "address", "ack"):
        if key in config:
            raise InputError(f'{key} has no meaning with bus = "{bus}"; remove it, or change bus')
    if config.get("ack"):  # the key itself asks for a driver
        del config["ack"]
    if "speed" in config:
        config["speed"] = _number("speed", config["speed"], *SPEEDS[bus])
    if config.get("offset") and chip in ("ssd1306", "sh1107"):
        raise InputError(f"an {chip.upper()} has no spare columns; remove offset, or change chip")
    if config.get("offset") and chip == "ssd1309":  # its usual offset is not the SH1106's
        config["ssd1309_offset"] = config.pop("offset")


def _settle_buzzer(config: dict[str, Any]) -> None:
    if config.pop("buzzer_active", "high") == "low":
        config["buzzer_rest"] = 1


def _settle_joystick(config: dict[str, Any]) -> None:
    keys = [key for key in config if key.startswith("stick_")]
    if keys and "stick_x" not in keys:
        raise InputError("[joystick] needs x, the pin of its left and right")
    if flips := "".join(axis for axis in "xy" if config.pop(f"stick_flip_{axis}", False)):
        config["stick_flips"] = flips
    for name in ("left", "right"):
        if keys:
            config.setdefault(name, None)
        elif config.get(name, ...) is None:
            raise InputError(f"{name} needs a pin; the game cannot do without it")
