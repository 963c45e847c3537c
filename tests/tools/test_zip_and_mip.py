"""Installing without `tetris flash`: the zip for Thonny, and mip. Real mpremote copies both."""

import re
import subprocess
import sys
from zipfile import ZipFile

import pytest

from host_sim.hardware.boards import board_named
from host_sim.litter import paths_in
from scripts.mip_package import COMMAND, package_text
from tests.conftest import ROOT
from tests.support.flashing import SMALL_GAME, with_manifest
from tools.building.build import Build
from tools.building.images.thonny_zip import NOTE, write_zip

PICO = ("littlefs", 352)
FIRST_SCREEN = """
import firmware.start
firmware.start.power_on().step()
print("started", firmware.start.app is not None)
"""


def mpremote(board, *words, cwd=ROOT):
    command = [sys.executable, "-m", "mpremote", "connect", board.port, "resume", *words]
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr
    return result.stdout


@pytest.fixture
def small_zip(tetris, tmp_path, monkeypatch):
    build = Build(board_named("pico"), with_manifest(SMALL_GAME), 1 << 20)
    monkeypatch.setattr("tools.commands.building.make_build", lambda *_: build)
    return lambda name="game.zip": tetris("build", "--out", tmp_path / name)


def test_package_json_lists_the_source_as_it_is():
    is_right = (ROOT / "package.json").read_text("utf-8") == package_text()
    assert is_right, f"package.json is out of date; run: {COMMAND}"


def test_mip_puts_the_checkout_where_it_runs_and_a_flash_takes_it_for_ours(tetris, board, builds):
    board.format(PICO, {})
    board.power_on()
    with_lib = ["exec", "import sys; sys.path.append('/pico/lib')"]
    mpremote(board, *with_lib, "mip", "install", "package.json")
    sources = [ROOT / "boot.py", ROOT / "main.py", *paths_in(ROOT, "firmware/**/*.py")]
    wanted = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in sources}
    assert board.files() == wanted, f"if files are missing, run: {COMMAND}"
    assert "started True" in mpremote(board, "exec", FIRST_SCREEN)
    status, output, _ = tetris("flash", "--port", board.port)
    assert status == 0 and "ours" not in output and board.files() == with_manifest(SMALL_GAME)


def test_uploading_what_the_note_names_installs_the_game(tetris, board, tmp_path, built):
    (tmp_path / "my.toml").write_text("[buzzer]\npin = 16\n")
    assert tetris("build", "--out", tmp_path / "a.zip", "--config", tmp_path / "my.toml")[0] == 0
    with ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    names = re.findall(r"^ {6}(\S+)$", (tmp_path / "unpacked" / NOTE).read_text(), re.MULTILINE)
    mpremote(board, "cp", "-r", *names, ":.", cwd=tmp_path / "unpacked")
    assert set(board.files()) == {*built, "config.json"}
    assert "started True" in mpremote(board, "exec", FIRST_SCREEN)
    output = tetris("flash", "--port", board.port)[1]
    assert "Verified" in output and ".mpy" not in output and "ours" not in output


def test_the_note_of_an_stm32_names_its_own_folder(tmp_path):
    build = Build(board_named("blackpill"), with_manifest(SMALL_GAME), 1 << 20)
    for _ in range(2):
        write_zip(build, tmp_path / "game.zip")
    with ZipFile(tmp_path / "game.zip") as archive:
        note = archive.read(NOTE).decode()
        assert "make_room.py" in archive.namelist() and "eject" in note and "make_room.py" in note
    assert "Upload to /flash" in note and "blackpill, with MicroPython 1.25" in note


def test_an_earlier_zip_is_replaced_unless_something_was_added(small_zip, tmp_path):
    assert small_zip()[0] == small_zip()[0] == 0
    with ZipFile(tmp_path / "game.zip", "a") as archive:
        archive.writestr("mine.py", "print()")
    before = (tmp_path / "game.zip").read_bytes()
    assert small_zip()[0] == 2 and (tmp_path / "game.zip").read_bytes() == before


def test_a_file_that_is_no_zip_is_not_overwritten(small_zip, tmp_path):
    (tmp_path / "GAME.ZIP").write_text("notes")
    status, _, errors = small_zip("GAME.ZIP")
    assert status == 2 and "name a new file" in errors
    assert (tmp_path / "GAME.ZIP").read_text() == "notes"


def test_a_folder_that_is_named_like_a_zip_stays_a_folder(small_zip, tmp_path):
    (tmp_path / "game.zip").mkdir()
    assert small_zip()[0] == 0 and (tmp_path / "game.zip" / "main.py").is_file()
