"""Tells whose each file on a board is. A file is ours only while its checksum says so."""

import json
import re
import zlib
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from firmware.boards.names import CONFIG_FILE, is_wiring
from host_sim.hardware.boards import BoardFacts
from host_sim.hardware.config import RANGES, SPEEDS, WORDS
from host_sim.litter import is_litter, paths_in
from host_sim.loading.cpython_loader import root_folder, startup_file
from host_sim.simulator import PIN_ROLES
from tools.board.survey import Survey
from tools.building.build import code_paths
from tools.building.manifest import MANIFEST, read_manifest

STARTUP_FILES = ("boot.py", "main.py")
COMPILED = re.compile(r"^firmware/.*\.(mpy|bin)$")
# What MicroPython 1.22 to 1.29 puts on a fresh STM32, by size and CRC-32. Its boot.py differs
# with the board's USB stack and network.
STOCK_FILES = {
    "boot.py": {
        (173, 0x71CE92B9), (290, 0xA7D66DA9), (301, 0x65E39F1E),
        (326, 0x7B595423), (443, 0xFD6F6576), (454, 0x51215B71),
        (139, 0x523E6A0F),  # of an ESP32
    },
    "main.py": {(34, 0x98C6CDB8)},
    "README.txt": {(526, 0x54EE0B22)},
    "pybcdc.inf": {(2597, 0xE6621AAA)},
}  # fmt: skip
STOCK_FILES |= {f"{name}.bak": STOCK_FILES[name] for name in STARTUP_FILES}  # release 1.0 kept them


@dataclass
class Leftovers:
    """What is on the board from before. What is not named here stays as it is."""

    ours: set[str] = field(default_factory=set)  # may be replaced or removed
    in_the_way: dict[str, str] = field(default_factory=dict)  # someone's own, and its new name
    stock: set[str] = field(default_factory=set)  # MicroPython's, which go if room is short
    litter: set[str] = field(default_factory=set)  # a PC's files and folders, which go with them

    def set_aside(self, path: str, survey: Survey) -> None:
        taken = {name.lower() for name in (*survey.sizes, *survey.folders)}  # as FAT sees them
        names = (f"{path}.bak{number if number > 1 else ''}" for number in count(1))
        self.in_the_way[path] = next(name for name in names if name.lower() not in taken)


def listed_files(survey: Survey) -> dict[str, int]:
    return read_manifest(survey.contents.get(MANIFEST, b""))


def is_as_written(path: str, survey: Survey) -> bool:
    """Whether a flash wrote the file, and nobody has changed it since."""
    return path in survey.sizes and listed_files(survey).get(path, -1) == survey.checksums[path]


def is_compiled(path: str) -> bool:
    return bool(COMPILED.match(path))


def sort_leftovers(survey: Survey) -> Leftovers:
    """The config is left to `sort_config`."""
    listed, claimed = listed_files(survey), claimed_paths()
    leftovers = Leftovers(litter=set(filter(is_litter, [*survey.sizes, *survey.folders])))
    for path, size in survey.sizes.items():
        checksum = survey.checksums[path]
        is_stock = (size, checksum) in STOCK_FILES.get(path, ())
        if path == CONFIG_FILE:
            continue
        if path == MANIFEST:
            # A power cut may have taken the end of its last line.
            if len(listed) >= survey.contents.get(path, b"").count(b"\n") and (listed or not size):
                leftovers.ours.add(path)
            else:
                leftovers.set_aside(path, survey)
        elif is_stock:
            (leftovers.ours if path in STARTUP_FILES else leftovers.stock).add(path)
        elif checksum is not None and listed.get(path) == checksum:
            leftovers.ours.add(path)
        elif path in claimed or (path in listed and is_compiled(path)):
            # A flash that is cut short leaves an empty file.
            if not size or checksum in claimed.get(path, ()):
                leftovers.ours.add(path)
            else:
                leftovers.set_aside(path, survey)
    return leftovers


def claimed_paths() -> dict[str, set[int]]:
    """Those of any build, and of source that was copied by hand and would win over our .mpy files.

    Each comes with the checksums that show it to be our source, unchanged.
    """
    root = root_folder()
    sources = {
        file.relative_to(root).as_posix(): file for file in paths_in(root, "firmware/**/*.py*")
    }
    sources = {path: file for path, file in sources.items() if file.suffix != ".pyc"}
    sources |= {name: startup_file(name) for name in STARTUP_FILES}
    claimed = {path: set[int]() for path in code_paths()}
    return claimed | {path: _checksums_of(file) for path, file in sources.items()}


def _checksums_of(source: Path) -> set[int]:
    data = source.read_bytes()
    unix = data.replace(b"\r\n", b"\n")
    return {zlib.crc32(text) for text in (data, unix, unix.replace(b"\n", b"\r\n"))}


def config_on_board(survey: Survey) -> dict[str, object] | None:
    """Its config.json, if the firmware would take that for its wiring."""
    try:
        config: dict[str, object] = json.loads(survey.contents.get(CONFIG_FILE, b""))
        return config if is_wiring(config) else None
    except (ValueError, AttributeError, RecursionError):
        return None


def sort_config(
    survey: Survey, leftovers: Leftovers, board: BoardFacts, new: dict[str, object] | None
) -> str:
    """Decide on the board's config.json, given that of --config. Return what to say of it."""
    if CONFIG_FILE not in survey.sizes:
        return ""
    config = config_on_board(survey)
    is_read = config is not None
    is_ours = is_as_written(CONFIG_FILE, survey)
    if is_ours and new is not None:
        leftovers.ours.add(CONFIG_FILE)
    elif not (is_read or new):
        return f"{CONFIG_FILE} is not ours; it stays as it is, and has no effect on the wiring."
    elif new is None and (is_ours or _is_sound(config or {}, board)):
        return f"Keeping the config that is on the board: {json.dumps(config)}"
    elif not (is_read and json.dumps(config) == json.dumps(new)):
        leftovers.set_aside(CONFIG_FILE, survey)
    else:
        leftovers.ours.add(CONFIG_FILE)  # it says the same as the new one
    return ""


def _is_sound(config: dict[str, object], board: BoardFacts) -> bool:
    """Someone else's file may have none but our keys, as in {"speed": 9600}."""
    ranges = RANGES | {"speed": (SPEEDS["i2c"][0], SPEEDS["spi"][1])}

    def is_possible(key: str, value: object) -> bool:
        if key in ranges:
            return isinstance(value, int) and ranges[key][0] <= value <= ranges[key][1]
        if key in PIN_ROLES:
            return value is None or (type(value) in (int, str) and bool(board.port_name(value)))
        if key in ("i2c", "spi"):
            return value is None or type(value) is int
        return value in {**WORDS, "address": (0, 0x3C, 0x3D)}.get(key, (value,))

    return all(is_possible(key, value) for key, value in config.items())
