"""Makes a simulator from the options that `tetris play` and `tetris run` share."""

import hashlib
import os
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from host_sim.errors import InputError
from host_sim.hardware.boards import BoardFacts, board_named
from host_sim.hardware.config import check_chip, load_config, parse_config
from host_sim.hardware.oled_chip import CHIPS, OledChip
from host_sim.pc_files import read_source
from host_sim.simulator import Simulator, panel_for
from host_sim.stand_ins.flash import Flash

PANEL_HELP = (
    "ssd1306, sh1106, ssd1309 or sh1107; "
    "add -spi, -3d (the address), -offset0, -offset2 or -noack as needed"
)


def data_folder() -> Path:
    return user_data_path("ak-tetris", appauthor=False)


def default_flash_folder(main: Path | None = None) -> Path:
    """Each program has its own, so none can harm the saves of the game or of another."""
    if main is None:
        return data_folder() / "flash"
    whereabouts = hashlib.sha256(os.fsencode(main.resolve())).hexdigest()[:8]
    return data_folder() / "programs" / f"{main.stem[:40]}-{whereabouts}"


def check_program(main: Path) -> None:
    if main.is_dir():
        raise InputError(f"{main} is a folder; name the program's own file, such as main.py")
    read_source(main)


def flash_in(folder: Path) -> Flash:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be a flash folder: {error.strerror}") from None
    return Flash(str(folder))


def _panel_named(name: str, board: BoardFacts) -> tuple[OledChip, dict[str, Any]]:
    """With it comes a config of what the firmware cannot detect."""
    chip, *extras = name.lower().split("-")
    if chip not in CHIPS or set(extras) - {"i2c", "spi", "3c", "3d", "offset0", "offset2", "noack"}:
        check_chip(name.lower())
        raise InputError(f"there is no panel {name!r}; choose {PANEL_HELP}")
    address = 0x3D if "3d" in extras else 0x3C
    lines = ["bus = spi"] * ("spi" in extras)
    lines += [f"ack = false\naddress = {address}"] * ("noack" in extras)
    lines += ["offset = 2"] * ("offset2" in extras)
    if lines or chip == "sh1107":
        lines.append(f"chip = {chip}")
    needs = parse_config("\n".join(["[panel]", *lines]), board)
    offset = 0 if "offset0" in extras else 2
    return panel_for(needs | {"chip": chip, "address": address, "offset": offset}), needs


def make_simulator(
    board_name: str = "pico",
    panel_name: str | None = None,
    config_file: str | None = None,
    flash_folder: Path | None = None,
    seed: int | None = None,
    main: Path | None = None,
) -> Simulator:
    """Without `panel_name`, the panel is the one that the config describes."""
    board = board_named(board_name)
    if main:
        check_program(main)
    config = load_config(config_file, board) if config_file else {}
    panel = None
    if panel_name:
        panel, needs = _panel_named(panel_name, board)
        if not config_file:
            config = needs
        elif needs.get("bus") == "spi" and config.get("bus") != "spi":
            raise InputError(
                f'the panel is on SPI, so {config_file} needs bus = "spi" under [panel]'
            )
    flash = flash_in(flash_folder) if flash_folder else Flash()
    simulator = Simulator(board.name, panel, config, flash, seed, main=main)
    if simulator.own:
        simulator.own.data_folder()  # a bad picture is named before a window opens
    return simulator
