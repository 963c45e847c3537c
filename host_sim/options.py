"""Makes a simulator from the options that `tetris play` and `tetris run` share."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_data_path

from host_sim.boards import board_named
from host_sim.config import load_config, parse_config
from host_sim.errors import InputError
from host_sim.oled_chip import CHIPS, OledChip
from host_sim.simulator import Simulator
from host_sim.stand_ins.flash import Flash

PANEL_HELP = "ssd1306, sh1106 or ssd1309; add -spi, -3d (the address) or -offset0 as needed"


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
    try:
        with main.open("rb") as file:
            start = file.read(4096)
    except OSError as error:
        raise InputError(f"cannot read {main}: {error.strerror}") from None
    if b"\0" in start:
        raise InputError(f"{main} is not Python source in UTF-8")


def flash_in(folder: Path) -> Flash:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be a flash folder: {error.strerror}") from None
    return Flash(str(folder))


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
        chip, *extras = panel_name.lower().split("-")
        if chip not in CHIPS or set(extras) - {"i2c", "spi", "3c", "3d", "offset0"}:
            raise InputError(f"there is no panel {panel_name!r}; choose {PANEL_HELP}")
        panel = OledChip(chip, 0x3D if "3d" in extras else 0x3C, 0 if "offset0" in extras else 2)
        if "spi" in extras and not config_file:  # SPI cannot be detected, so it needs a config
            config = parse_config(f"[panel]\nbus = spi\nchip = {chip}", board)
        elif "spi" in extras and config.get("bus") != "spi":
            raise InputError(
                f'the panel is on SPI, so {config_file} needs bus = "spi" under [panel]'
            )
    flash = flash_in(flash_folder) if flash_folder else Flash()
    return Simulator(board.name, panel, config, flash, seed, main=main)
