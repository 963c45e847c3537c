"""`tetris flash` loses nothing that it did not write, and takes none of it for its own."""

import json

import pytest

from firmware.boards.names import is_wiring
from host_sim.hardware.boards import BOARDS
from host_sim.hardware.config import parse_config
from tests.support.flashing import SMALL_GAME, backups_on_pc, with_manifest
from tests.support.pty_board import F411
from tools.board.flash import flash as flash_program
from tools.building.images.out_folder import write_files
from tools.building.manifest import MANIFEST

pytestmark = pytest.mark.usefixtures("builds")

GAME = with_manifest(SMALL_GAME)
WIFI = b'{"ssid": "home", "password": "secret", "left": 3}'


@pytest.fixture
def flash(tetris, board, tmp_path):
    """Flashes a board that holds these files, and returns the output."""

    def run(files, *more, config=None):
        write_files(files, board.folder)
        if config is not None:
            (tmp_path / "my.toml").write_text(config)
            more += ("--config", tmp_path / "my.toml")
        status, output, errors = tetris("flash", "--port", board.port, *more)
        assert status == 0, errors
        return output

    return run


@pytest.mark.parametrize("theirs", [WIFI, b'{"left":3}', b"not JSON"])
def test_a_config_that_no_manifest_lists_is_backed_up_for_a_new_one(flash, board, theirs):
    output = flash({"config.json": theirs, "config.json.bak": b"older"}, config="buzzer = 14")
    files = board.files()
    assert (files["config.json.bak2"], files["config.json.bak"]) == (theirs, b"older")
    assert json.loads(files["config.json"]) == {"buzzer": 14} and "config.json.bak2" in output


@pytest.mark.parametrize("config", [None, ""])
@pytest.mark.parametrize("theirs", [WIFI, b"[1]", b"\xff"])
def test_a_foreign_config_stays_and_is_not_taken_for_ours(flash, board, theirs, config):
    assert "config.json is not ours" in flash({"config.json": theirs}, config=config)
    assert board.files() == GAME | {"config.json": theirs}


@pytest.mark.parametrize("theirs", [b'{"speed": 9600}', b'{"left": "a"}', b'{"address": 64}'])
def test_a_foreign_config_that_the_firmware_would_obey_is_set_aside(flash, board, theirs):
    assert "config.json.bak" in flash({"config.json": theirs})
    assert board.files() == GAME | {"config.json.bak": theirs}


def test_our_config_stays_ours_through_later_flashes_until_it_is_edited(flash, board):
    flash({}, config="buzzer = 14")
    assert "Keeping the config" in flash({})
    flash({}, config="buzzer = 13")
    flash({}, config="")
    assert board.files() == GAME
    flash({}, config="buzzer = 14")
    flash({"config.json": b'{"buzzer": 9}'}, config="")
    assert board.files() == GAME | {"config.json.bak": b'{"buzzer": 9}'}


@pytest.mark.parametrize(
    "theirs", [WIFI, b'{"address": "10.0.0.2"}', b'{"port": 80}', b'[["left", 3]]', b"7"]
)
def test_the_game_ignores_a_foreign_config(handheld, theirs):
    handheld.simulator.before_boot.append(lambda: handheld.flash.put("config.json", theirs))
    assert "not ours" in handheld.do("reboot").to_menu().console


@pytest.mark.parametrize("facts", BOARDS, ids=lambda facts: facts.name)
@pytest.mark.parametrize("panel", ['bus = "spi"', 'address = 0x3D\nchip = "sh1106"\noffset = 0'])
def test_the_game_knows_every_key_that_a_config_is_given(facts, panel):
    text = f'buzzer = "none"\n[buttons]\nactive = "high"\nrepeat_ms = 20\n[panel]\n{panel}'
    assert is_wiring(json.loads(json.dumps(parse_config(text, facts))))


@pytest.mark.parametrize("path", ["main.py", "boot.py"])
def test_a_startup_file_that_was_only_shortened_counts_as_edited(flash, board, path):
    flash(GAME | {path: GAME[path][:3]})
    assert board.files() == GAME | {f"{path}.bak": GAME[path][:3]}


def test_compiled_files_that_were_changed_go_to_the_pc(flash, board):
    earlier = with_manifest(SMALL_GAME | {"firmware/gone.mpy": b"old"})
    changed = {"firmware/app.mpy": bytes(range(256)) * 200, "firmware/gone.mpy": b"patched"}
    assert backups_on_pc(flash(earlier | changed)) == changed
    assert board.files() == GAME


def test_a_programs_modules_go_with_it_unless_they_were_edited(flash, board):
    earlier = with_manifest(SMALL_GAME | {"helper.py": b"a = 1", "notes.py": b"b = 1"})
    flash(earlier | {"notes.py": b"b = 2"})
    assert board.files() == GAME | {"notes.py": b"b = 2"}


def test_a_programs_module_does_not_overwrite_the_boards_own(board, builds, tmp_path, capsys):
    builds[0]["helper.py"] = b"new"
    (tmp_path / "blink.py").write_text("import helper")
    write_files({"helper.py": b"mine"}, board.folder)
    flash_program(board.port, None, None, main=tmp_path / "blink.py")
    files, output = board.files(), capsys.readouterr().out
    assert (files["helper.py"], files["helper.py.bak"]) == (b"new", b"mine")
    assert "blink.py is starting" in output and "game" not in output


@pytest.mark.parametrize(
    "path, backup",
    [
        ("firmware", "firmware.bak"),
        ("main.py/x.txt", "main.py.bak/x.txt"),
        (MANIFEST, f"{MANIFEST}.bak"),
    ],
)
def test_whatever_has_one_of_our_names_is_set_aside(flash, board, path, backup):
    flash({path: b"my notes\n"})
    assert board.files() == GAME | {backup: b"my notes\n"}


def test_on_fat_a_name_with_an_accent_is_passed_over(flash, board):
    board.format(F411, {"cafx.txt": b"mine"})
    chip = board.folder.parent / "flash.bin"
    chip.write_bytes(chip.read_bytes().replace(b"CAFX    TXT", b"CAF\x90    TXT"))
    board.power_on(board="blackpill")
    assert "Verified" in flash({}) and b"CAF\x90    TXT" in chip.read_bytes()


def test_on_fat_a_name_in_other_letter_case_is_the_same_name(flash, board):
    theirs = {"MAIN.PY": b"mine", "Main.py.BAK": b"older", "CONFIG.JSON": WIFI}
    board.format(F411, theirs)
    board.power_on(board="blackpill")
    flash({}, config='buzzer = "none"')
    assert set(theirs.values()) <= set(board.files().values())
