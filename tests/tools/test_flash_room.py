"""`tetris flash` on small and on full filesystems: MicroPython's own FAT and littlefs."""

import random
import zlib
from types import SimpleNamespace

import pytest

from host_sim.hardware.boards import board_named
from host_sim.litter import is_litter
from tests.support.flashing import SMALL_GAME, backups_on_pc, with_manifest
from tests.support.pty_board import F411, SMALL_PICO
from tests.support.save_files import sealed
from tools.board.board_link import BoardLink, on_board_source
from tools.board.leftovers import STOCK_FILES
from tools.building.build import Build
from tools.building.images.out_folder import write_files
from tools.on_board import make_room

BLACK_PILL = board_named("blackpill")
STOCK_SIZES = {"boot.py": 301, "main.py": 34, "README.txt": 526, "pybcdc.inf": 2597}
LITTER = {
    "System Volume Information/IndexerVolumeGuid": b"guid",
    ".fseventsd/fseventsd-uuid": b"uuid",
    ".Spotlight-V100/Store-V2/store.db": b"index",
    ".Trashes/501/essay.txt": b"thrown away",
    "._main.py": b"sidecar",
}


def noise(size, seed=0):
    return random.Random(seed).randbytes(size)


def filling_a_black_pill(seed=0, but=0):
    spare = BLACK_PILL.room - Build(BLACK_PILL, with_manifest(SMALL_GAME), 0).used()
    return SMALL_GAME | {"firmware/code.bin": noise(spare - but, seed)}


@pytest.fixture
def stock(monkeypatch):
    """Stand-ins for a fresh Black Pill's files, which are not ours to keep here."""
    files = {path: noise(size) for path, size in STOCK_SIZES.items()}
    for path, data in files.items():
        assert len(data) in dict(STOCK_FILES[path])
        for name in {path, f"{path}.bak"} & set(STOCK_FILES):
            monkeypatch.setitem(STOCK_FILES, name, {(len(data), zlib.crc32(data))})
    return files


def flash_f411(tetris, board, files):
    board.format(F411, files)
    board.power_on(board="blackpill")
    return tetris("flash", "--port", board.port)


def test_a_fresh_black_pill_gives_all_its_room_and_erases_each_sector_once(
    tetris, board, builds, stock
):
    builds[0] = filling_a_black_pill()
    status, output, _ = flash_f411(tetris, board, stock)
    assert status == 0 and "README.txt, pybcdc.inf" in output
    assert board.files() == with_manifest(builds[0]) and board.erases() <= 4


def test_the_backups_that_release_1_made_of_stock_files_make_room_too(tetris, board, builds, stock):
    builds[0] = filling_a_black_pill()
    assert flash_f411(tetris, board, {"main.py.bak": stock["main.py"]})[0] == 0
    assert board.files() == with_manifest(builds[0])


def test_stock_files_stay_where_there_is_room(tetris, board, builds, stock):
    assert flash_f411(tetris, board, stock)[0] == 0
    assert board.files() == stock | with_manifest(SMALL_GAME)


def test_a_pcs_litter_goes_to_the_pc_if_it_takes_the_room(tetris, board, builds, stock):
    assert flash_f411(tetris, board, LITTER)[0] == 0
    assert board.files() == LITTER | with_manifest(SMALL_GAME)
    builds[0] = filling_a_black_pill()
    status, output, _ = flash_f411(tetris, board, stock | LITTER)
    assert (status, board.files(), backups_on_pc(output)) == (0, with_manifest(builds[0]), LITTER)
    assert {path.name for path in board.folder.iterdir()} == {"boot.py", "main.py", "firmware"}


@pytest.mark.parametrize("files, size", [({"pybcdc.inf": b""}, 1), ({}, BLACK_PILL.room)])
def test_a_mounted_drive_has_to_be_ejected_first(
    tetris, board, builds, tmp_path, monkeypatch, files, size
):
    write_files(files, tmp_path / "E")
    drives = [SimpleNamespace(mountpoint=str(tmp_path / "E"), fstype="FAT")]
    monkeypatch.setattr("tools.board.boot_drive.disk_partitions", lambda all: drives)
    monkeypatch.setattr("tools.board.usb_drive.disk_usage", lambda _: SimpleNamespace(total=size))
    (tmp_path / "my.sav").write_bytes(sealed({"charts": {"kit": [100]}}, 0))
    for status, _, errors in (
        flash_f411(tetris, board, {}),
        tetris("scores", "restore", tmp_path / "my.sav", "--port", board.port),
    ):
        assert status == 1 and f"mounted at {tmp_path / 'E'}" in errors and "Eject" in errors
    assert (board.files(), board.restarts()) == ({}, 0)
    drives[0].mountpoint, size = str(tmp_path), 1 << 30  # now it is some USB stick
    assert tetris("flash", "--port", board.port)[0] == 0


def test_the_script_for_an_install_by_hand_removes_only_stock_files_and_litter(board, stock):
    theirs = {"README.txt": b"edited", "lib/mine.py": b"x = 1", "save_log.bin": b"saves"}
    board.format(F411, stock | LITTER | theirs)
    board.power_on(board="blackpill")
    script = on_board_source("make_room")
    for name, checksum in make_room.STOCK_CHECKSUMS.items():
        script = script.replace(f"0x{checksum:X}", str(zlib.crc32(stock[name.decode()])))
    BoardLink(board.port).run(script)
    assert board.files() == theirs | {name: stock[name] for name in ("boot.py", "main.py")}


def test_that_script_agrees_with_the_pc():
    assert all(is_litter(start.decode()) for start in make_room.LITTER_STARTS)
    for name, checksum in make_room.STOCK_CHECKSUMS.items():
        assert [checksum] == [crc for _, crc in STOCK_FILES[name.decode()]]


def test_check_says_when_the_saves_have_no_room_for_their_log(tetris, board):
    files = with_manifest(filling_a_black_pill()) | {"save_a.bin": b"saves"}
    for more, is_said in ({}, False), ({"notes.txt": bytes(2000)}, True):
        board.format(F411, files | more)
        board.power_on(board="blackpill")
        assert ("log lacks 1.5 KiB" in tetris("check", "--port", board.port)[1]) == is_said


def test_an_edited_stock_file_stays_and_is_named_if_it_takes_the_room(tetris, board, builds, stock):
    builds[0] = filling_a_black_pill()
    files = stock | {"README.txt": noise(526, seed=1)}
    status, _, errors = flash_f411(tetris, board, files)
    assert status == 1 and "does not fit" in errors and "README.txt" in errors
    assert (board.files(), board.erases(), board.restarts()) == (files, 0, 1)


def test_a_backup_goes_to_the_pc_if_it_would_cost_a_part_of_the_game(tetris, board, builds):
    builds.insert(0, filling_a_black_pill())
    theirs = {"main.py": noise(3000)}
    _, output, _ = flash_f411(tetris, board, theirs)
    assert (board.files(), backups_on_pc(output)) == (with_manifest(builds[0]), theirs)


def test_an_f411_whose_copy_is_cut_short_is_as_it_was(tetris, board, builds, monkeypatch):
    monkeypatch.setattr("tools.board.board_link.ANSWER_TIMEOUT_S", 1)
    monkeypatch.setattr("tools.board.board_link.COPY_TIMEOUT_S", 1)
    builds[0] = filling_a_black_pill(but=1024)
    saves = {"save_log.bin": noise(2048), "lib/mine.py": b"x = 1"}
    before = with_manifest(filling_a_black_pill(seed=1, but=1024)) | saves
    board.bytes_until_cut = 40_000
    status, output, _ = flash_f411(tetris, board, before)
    assert status == 1 and "[1/" in output and board.files() == before
    assert backups_on_pc(output, "also in ") == saves
    board.power_on(board="blackpill")
    assert tetris("flash", "--port", board.port)[0] == 0
    assert board.files() == with_manifest(builds[0]) | saves


@pytest.mark.parametrize("sector, holds_our_folder", [(3, False), (2, False), (1, True)])
def test_a_power_cut_in_an_erase_is_mended_or_named(
    tetris, board, builds, sector, holds_our_folder
):
    """They are written from last to first. After a cut in the first, MicroPython formats."""
    builds[0] = filling_a_black_pill()
    board.format(F411, with_manifest(filling_a_black_pill(seed=1, but=4096)))
    chip, start = board.folder.parent / "flash.bin", sector * 16384
    before = chip.read_bytes()
    board.power_on(board="blackpill")
    assert tetris("flash", "--port", board.port)[0] == 0
    chip.write_bytes(before[:start] + b"\xff" * 16384 + chip.read_bytes()[start + 16384 :])
    board.power_on(board="blackpill")
    status, _, errors = tetris("flash", "--port", board.port)
    if holds_our_folder:
        assert status == 1 and "damaged the board's filesystem" in errors
    else:
        assert board.files() == with_manifest(builds[0]), errors


def test_a_heap_too_small_for_the_whole_copy_takes_it_in_parts(tetris, board, builds):
    builds[0] = filling_a_black_pill()
    board.format(F411, {})
    board.power_on(board="blackpill", free_heap=45_000)
    assert tetris("flash", "--port", board.port)[0] == 0
    assert board.files() == with_manifest(builds[0]) and board.erases() > 4


def modules(sizes, seed):
    paths = (f"firmware/part{index % 3}/module{index}.mpy" for index in range(len(sizes)))
    return SMALL_GAME | {path: noise(size, seed) for path, size in zip(paths, sizes, strict=True)}


UPGRADES = {
    "a large file is replaced": ([60_000], [60_000]),
    "one grows before another shrinks": ([600, 60_000], [60_000, 600]),
    "tiny files, which free nothing, go": ([100] * 30, [50_000]),
    "files fill their blocks to the brim": ([4000] * 12, [8192] * 6),
    "many files come": ([150_000], [400, 900] * 22),
}


@pytest.mark.parametrize("old, new", UPGRADES.values(), ids=UPGRADES)
def test_a_nearly_full_pico_is_upgraded_or_left_untouched(tetris, board, builds, old, new):
    builds[0] = modules(new, seed=1)
    for free in 1, 4, 7, 10, 14, 20:
        board.format(SMALL_PICO, with_manifest(modules(old, seed=0)), free)
        before = board.files()
        board.power_on()
        status, _, errors = tetris("flash", "--port", board.port)
        if status == 0:
            break
        assert "does not fit" in errors and "photo" in errors and board.files() == before
    photos = {path: data for path, data in before.items() if path.startswith("photo")}
    assert board.files() == with_manifest(builds[0]) | photos and free > 1


def test_a_nearly_full_pico_gets_a_smaller_build_if_only_that_fits(tetris, board, builds):
    builds[:] = modules([90_000], seed=1), modules([20_000], seed=1)
    board.format(SMALL_PICO, with_manifest(modules([100] * 30, seed=0)), free=14)
    board.power_on()
    assert tetris("flash", "--port", board.port)[0] == 0
    assert board.files().items() >= builds[1].items()
