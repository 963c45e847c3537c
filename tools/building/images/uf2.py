"""`tetris uf2`: MicroPython and a build in one file, for dragging onto a Pico."""

from collections.abc import Mapping
from pathlib import Path

from host_sim.errors import InputError
from host_sim.hardware.config import load_config
from host_sim.pc_files import read_start
from tools.building.borrowed_tune import NOTICE
from tools.building.build import make_build
from tools.building.images.littlefs_image import files_in, sectors_holding
from tools.building.images.micropython_image import (
    LARGEST_UF2,
    MicroPythonImage,
    examine,
    read_image,
)
from tools.building.images.out_file import check_replaceable, write_whole
from tools.building.images.uf2_format import Uf2Error, pages_of, read_uf2, write_section


def make_uf2(
    image_file: Path,
    out: Path,
    board_name: str | None = None,
    config_file: str | None = None,
    main: Path | None = None,
) -> None:
    image = read_image(image_file)
    board = image.board(board_name)
    config = load_config(config_file, board) if config_file else None
    if out.exists() and out.samefile(image_file):
        raise InputError(f"--out would overwrite the image {image_file}; name a new file")
    print(f"{image_file}: {image.describe()}", flush=True)
    build = make_build(board, config, len(image.filesystem), False, main)
    joined = join(image, build.files)
    check_replaceable(out, _files_of, joined)
    write_whole(out, joined)
    print(
        f"{build.summary()}\n"
        f"Wrote {out}. Plug the board in with BOOTSEL held, and drag this file onto its drive.\n"
        "That replaces ALL files on the board, saved scores too. To keep them, use tetris flash."
    )
    if build.has_borrowed_tune:
        print(NOTICE)


def join(image: MicroPythonImage, files: Mapping[str, bytes]) -> bytes:
    """Both go in one section, or the chip would restart before it had the files."""
    place = image.filesystem
    pages = {at: page for at, page in image.program.pages.items() if at not in place}
    for offset, sector in sectors_holding(files, len(place)).items():
        pages.update(pages_of(sector, place.start + offset))
    return image.prelude + write_section(image.program.family, pages)


def _files_of(path: Path) -> dict[str, bytes]:
    try:
        image = examine(read_uf2(read_start(path, LARGEST_UF2)))
    except Uf2Error:
        return {}
    return files_in(image.program.read(image.filesystem.start, len(image.filesystem)))
