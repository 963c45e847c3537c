"""`tetris uf2`, on small images. tests/tools/test_emulator.py boots a real one."""

import json
import random
import struct

import pytest

from tests.support.flashing import SMALL_GAME, with_manifest
from tests.support.uf2_files import (
    ARM,
    DATA,
    E10_BLOCK,
    FLASH,
    KIB,
    PICO,
    RISCV,
    RP2040,
    as_uf2,
    burn,
    program,
)
from tools.building.build import Build
from tools.building.images.littlefs_image import sectors_holding

BARE = as_uf2(program())
PICO2, PICO2_W = "Raspberry Pi Pico2 with RP2350", "Raspberry Pi Pico 2 W with RP2350"
# The board, its image's name for it, the family, and its flash and its filesystem in KiB.
IMAGES = [
    ("pico", PICO, RP2040, 2048, 1408),
    ("pico-w", "Raspberry Pi Pico W with RP2040", RP2040, 2048, 848),
    ("pico2", PICO2, ARM, 4096, 3072),
    ("pico2", f"{PICO2}-RISCV", RISCV, 4096, 3072),
    ("pico2-w", PICO2_W, ARM, 4096, 2560),
    ("rp2040", "Waveshare RP2040-Zero with RP2040", RP2040, 2048, 1024),
    ("rp2350", "A banner of its own", ARM, 2048, 1024),
]
FAT_DRIVE = b"\x09\x04\x02\x00\x02\x08\x06\x50\x05\x07\x05"
REFUSED = {
    "empty": (b"", "not a UF2 file"),
    "a web page": (b"<!DOCTYPE html>".ljust(512), "not a UF2 file"),
    "cut in a block": (BARE[:-100], "cut short"),
    "cut between blocks": (BARE[:-512], "18 of 19 blocks"),
    "a block lost": (BARE[:1024] + BARE[1536:], "18 of 19 blocks"),
    "a block wiped": (BARE[:1024] + bytes(512) + BARE[1536:], "damaged at byte 1024"),
    "pages astray": (as_uf2(program(), address=FLASH + 4), "whole pages"),
    "only the E10 block": (E10_BLOCK, "no program"),
    "SAMD51": (as_uf2(program(), 0x55114460), "another chip"),
    "a C program": (as_uf2(bytes(4096)), "is not MicroPython"),
    "CircuitPython": (as_uf2(b"Adafruit CircuitPython 9.2".ljust(512)), "is CircuitPython"),
    "too old": (as_uf2(program(version="v1.21.0")), "1.22 or later"),
    "FAT": (as_uf2(program(more=FAT_DRIVE)), "run tetris flash"),
    "no room": (as_uf2(program(size=0)), "puts its filesystem at"),
    "beyond flash": (as_uf2(program(size=1 << 30)), "puts its filesystem at"),
    "a dump": (as_uf2(program(start=8 * KIB).ljust(12 * KIB)), "holds a filesystem"),
    "files added": (BARE + as_uf2(b"files", DATA, FLASH + 640 * KIB), "holds a filesystem"),
    "two chips": (BARE + E10_BLOCK + as_uf2(program(PICO2), ARM), "several UF2 files"),
}


@pytest.fixture
def uf2(tetris, tmp_path, monkeypatch):
    """Runs the command on an image, with a small game that notes what it was built for."""

    def make_build(board, config, room, debug, main):
        asked = json.dumps([board.name, room, config]).encode()
        return Build(
            board, with_manifest(SMALL_GAME | {"asked.json": asked}), room, has_borrowed_tune=True
        )

    def run(image, *arguments, out="game.uf2"):
        (tmp_path / "image.uf2").write_bytes(image)
        return tetris("uf2", "--image", tmp_path / "image.uf2", "--out", tmp_path / out, *arguments)

    monkeypatch.setattr("tools.building.images.uf2.make_build", make_build)
    return run


def plug_in(board, filesystem):
    """MicroPython's own littlefs mounts it."""
    board.format(("littlefs", len(filesystem) // 4096), {})
    (board.folder.parent / "flash.bin").write_bytes(filesystem)


@pytest.mark.parametrize("name, machine, family, flash_kib, kib", IMAGES)
def test_the_files_land_where_the_image_says_on_a_chip_full_of_noise(
    uf2, board, tmp_path, name, machine, family, flash_kib, kib
):
    start, prelude = (flash_kib - kib) * KIB, b"" if family == RP2040 else E10_BLOCK
    code = program(machine, start=start, size=kib * KIB)
    status, output, _ = uf2(prelude + as_uf2(code, family))
    assert status == 0 and "replaces ALL files" in output
    result = (tmp_path / "game.uf2").read_bytes()
    assert result.startswith(prelude) and len(result) < 100 * KIB
    assert struct.unpack_from("<I", result, len(prelude) + 28) == (family,)
    flash = burn(result, random.Random(1).randbytes(flash_kib * KIB))
    assert flash.startswith(code)
    plug_in(board, flash[start:])
    files = board.files()
    assert SMALL_GAME.items() <= files.items()
    assert json.loads(files["asked.json"]) == [name, kib * KIB, None]


def test_no_folder_of_an_earlier_installation_comes_back(uf2, board, tmp_path):
    """Every sector holds a sound folder whose revision is higher than that of a new one."""
    old = sectors_holding({f"old{number}.py": b"old" * 60 for number in range(40)}, 1408 * KIB)
    newest = max(old[0], old[4096], key=lambda sector: int.from_bytes(sector[:4], "little"))
    uf2(BARE)
    plug_in(board, burn((tmp_path / "game.uf2").read_bytes(), newest * 512)[640 * KIB :])
    assert set(board.files()) == {*SMALL_GAME, "asked.json", "firmware/files.txt"}


def test_the_whole_game_arrives_with_its_config_and_a_later_flash_takes_it_for_ours(
    tetris, board, tmp_path, built
):
    image, game, config = tmp_path / "image.uf2", tmp_path / "game.uf2", tmp_path / "my.toml"
    image.write_bytes(BARE)
    config.write_text("[buzzer]\npin = 16\n")
    assert tetris("uf2", "--image", image, "--out", game, "--config", config)[0] == 0
    plug_in(board, burn(game.read_bytes(), bytes(2048 * KIB))[640 * KIB :])
    files = board.files()
    assert set(files) == {*built, "config.json"}
    assert json.loads(files["config.json"]) == {"buzzer": 16}
    board.power_on()
    status, output, errors = tetris("flash", "--port", board.port)
    assert status == 0 and "Keeping the config" in output and "ours" not in output, errors
    assert set(board.files()) == set(files) and ".mpy" not in output


def test_the_filesystem_has_the_version_that_micropython_1_22_mounts():
    superblock = sectors_holding(SMALL_GAME, 64 * KIB)[0]
    assert superblock[8:16] == b"littlefs" and superblock[20:24] == b"\x01\x00\x02\x00"


@pytest.mark.parametrize("image, words", REFUSED.values(), ids=REFUSED)
def test_what_is_no_bare_micropython_is_refused(uf2, tmp_path, image, words):
    status, _, errors = uf2(image)
    assert status == 2 and words in errors and "image.uf2" in errors
    assert not (tmp_path / "game.uf2").exists()


def test_its_own_result_is_refused_as_an_image(uf2, tmp_path):
    uf2(BARE)
    assert "holds a filesystem" in uf2((tmp_path / "game.uf2").read_bytes(), out="again.uf2")[2]


def test_files_that_littlefs_cannot_fit_are_refused(uf2, tmp_path):
    status, _, errors = uf2(as_uf2(program(size=16 * KIB)))
    assert status == 1 and "does not fit" in errors and not (tmp_path / "game.uf2").exists()


@pytest.mark.parametrize("name", ["pico-w", "pico2", "rp2350", "blackpill"])
def test_a_board_that_contradicts_the_image_is_refused(uf2, name):
    status, _, errors = uf2(BARE, "--board", name)
    assert status == 2 and PICO in errors and f"--board {name}" in errors


def test_a_clone_may_use_the_pins_that_a_pico_keeps(uf2, tmp_path):
    (tmp_path / "my.toml").write_text("[buzzer]\npin = 23\n")
    assert uf2(BARE, "--config", tmp_path / "my.toml")[0] == 2
    assert uf2(BARE, "--config", tmp_path / "my.toml", "--board", "rp2040")[0] == 0


def test_the_image_is_not_overwritten_under_any_name(uf2, tmp_path):
    (tmp_path / "link.uf2").symlink_to("image.uf2")
    for name in ("image.uf2", "link.uf2"):
        status, _, errors = uf2(BARE, out=name)
        assert status == 2 and "overwrite the image" in errors
    assert (tmp_path / "image.uf2").read_bytes() == BARE


def test_an_earlier_result_is_replaced(uf2, tmp_path):
    uf2(BARE)
    first = (tmp_path / "game.uf2").read_bytes()
    status, output, _ = uf2(BARE, "--board", "rp2040")
    assert status == 0 and "Nintendo" in output
    assert (tmp_path / "game.uf2").read_bytes() != first
    assert {path.name for path in tmp_path.iterdir()} == {"game.uf2", "image.uf2"}


def test_a_result_that_was_cut_short_is_replaced(uf2, tmp_path):
    uf2(BARE)
    whole = (tmp_path / "game.uf2").read_bytes()
    (tmp_path / "game.uf2").write_bytes(whole[: 2 * len(BARE)])
    assert uf2(BARE)[0] == 0 and (tmp_path / "game.uf2").read_bytes() == whole


def dump_of_a_board_with_scores():
    flash = bytearray(program(start=8 * KIB, size=64 * KIB).ljust(72 * KIB, b"\xff"))
    files = with_manifest(SMALL_GAME) | {"save_a.bin": b"scores"}
    for offset, sector in sectors_holding(files, 64 * KIB).items():
        flash[8 * KIB + offset : 12 * KIB + offset] = sector
    return as_uf2(bytes(flash))


@pytest.mark.parametrize("data", [b"notes", BARE, dump_of_a_board_with_scores()], ids=len)
def test_no_other_file_is_overwritten(uf2, tmp_path, data):
    (tmp_path / "game.uf2").write_bytes(data)
    status, _, errors = uf2(BARE)
    assert status == 2 and "name a new file" in errors
    assert (tmp_path / "game.uf2").read_bytes() == data


def test_a_full_disk_leaves_the_earlier_result_and_no_part_of_a_new_one(uf2, tmp_path):
    resource = pytest.importorskip("resource")
    uf2(BARE)
    first = (tmp_path / "game.uf2").read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2 * len(BARE), limits[1]))
    try:
        results = [uf2(BARE, out=name) for name in ("game.uf2", "new.uf2")]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert all(status == 1 and "cannot write" in errors for status, _, errors in results)
    assert {path.name for path in tmp_path.iterdir()} == {"game.uf2", "image.uf2"}
    assert (tmp_path / "game.uf2").read_bytes() == first
