"""`tetris flash`, with real builds and a Unix MicroPython on a pty."""

import zlib
from types import SimpleNamespace

import pytest
import serial

from host_sim.errors import ToolError
from host_sim.hardware.boards import board_named
from host_sim.scripting.script import parse_script
from tests.conftest import ROOT
from tests.support.save_files import NEWER
from tools.board.survey import Survey
from tools.building.build import make_build
from tools.building.images.out_folder import write_files
from tools.building.manifest import MANIFEST, write_manifest
from tools.unix_port import call


def pico_files():
    return make_build(board_named("pico")).files


def test_a_first_flash_copies_verifies_restarts_and_boots(tetris, board, micropython):
    theirs = {"main.py": b"print('mine')\n", "notes.txt": b"keep", "save_a.bin": NEWER}
    write_files(theirs, board.folder)
    status, output, _ = tetris("flash", "--port", board.port)
    assert status == 0 and "Raspberry Pi Pico" in output and "[1/" in output
    assert board.files() == theirs | pico_files() | {"main.py.bak": theirs["main.py"]}
    steps = parse_script("wait 1000\ntap rotate\nwait 5000\nstate")
    ((state, _),) = call(micropython, board.files(), "tests.support.portable.replay.replay", steps)
    assert state["status"] == "GAME_ON" and state["piece"]
    assert board.restarts() == 1


def test_a_second_flash_copies_only_changes_and_removes_only_its_own(tetris, board):
    old = pico_files() | {"firmware/gone/old.mpy": b"old", "firmware/app.mpy": b"older"}
    del old[MANIFEST]
    old[MANIFEST] = write_manifest({path: zlib.crc32(data) for path, data in old.items()})
    theirs = {"firmware/mine.py": b"x = 1", "config.json": b'{"left":2}', "save_b.bin": NEWER}
    write_files(old | theirs, board.folder)
    status, output, _ = tetris("flash", "--port", board.port)
    assert status == 0 and "Copied 2 file(s)" in output and "Keeping the config" in output
    assert board.files() == pico_files() | theirs
    assert not (board.folder / "firmware" / "gone").exists()


def test_source_copied_by_hand_makes_way_and_an_edited_file_is_kept(tetris, board):
    unchanged = (ROOT / "firmware" / "app.py").read_bytes()
    by_hand = {"firmware/app.py": unchanged, "firmware/start.py": b"# my own start"}
    write_files(pico_files() | by_hand, board.folder)
    assert tetris("flash", "--port", board.port)[0] == 0
    assert board.files() == pico_files() | {"firmware/start.py.bak": b"# my own start"}


def test_the_profile_goes_by_the_boards_name_and_a_config_is_installed(tetris, board, tmp_path):
    board.power_on(board="blackpill")
    (tmp_path / "my.toml").write_text("[buttons]\nleft = A1\n")
    status, output, _ = tetris("flash", "--port", board.port, "--config", tmp_path / "my.toml")
    assert status == 0 and "blackpill:" in output
    assert board.files() == make_build(board_named("blackpill"), {"left": "A1"}).files


def test_an_interrupted_flash_is_mended_by_running_it_again(tetris, board, monkeypatch):
    board.bytes_until_cut = 40_000
    with monkeypatch.context() as patch:
        patch.setattr("tools.board.board_link.ANSWER_TIMEOUT_S", 1)
        patch.setattr("tools.board.board_link.COPY_TIMEOUT_S", 1)
        status, _, errors = tetris("flash", "--port", board.port)
    assert status == 1 and errors.count("\n") == 1
    assert 1 < len(board.files()) < len(pico_files())
    board.power_on()
    assert tetris("flash", "--port", board.port)[0] == 0
    assert board.files() == pico_files()


def test_a_cut_in_the_manifest_leaves_the_earlier_files_ours(tetris, board):
    packed = make_build(board_named("blackpill")).files
    write_files(packed | {MANIFEST: b""}, board.folder)
    assert tetris("flash", "--port", board.port)[0] == 0
    assert board.files() == pico_files()


def test_a_silent_port_gives_one_message(tetris, board, monkeypatch):
    monkeypatch.setattr("tools.board.board_link.ANSWER_TIMEOUT_S", 1)
    board.power_off()
    status, _, errors = tetris("flash", "--port", board.port)
    assert status == 1 and "does not answer" in errors and errors.count("\n") == 1


def test_a_busy_port_gives_one_message(tetris, board):
    with serial.Serial(board.port, exclusive=True):
        status, _, errors = tetris("flash", "--port", board.port)
    assert status == 1 and "is busy" in errors and errors.count("\n") == 1


@pytest.mark.parametrize(
    "port, words",
    [
        ("./ttyACM9", "there is no port"),
        ("COM98", "there is no port COM98"),
        ("com99", "is busy"),
        ("\\\\.\\COM99", "is busy"),
    ],
)
def test_a_missing_port_is_told_from_a_busy_one(tetris, monkeypatch, port, words):
    monkeypatch.setattr("tools.board.raw_repl.comports", lambda: [SimpleNamespace(device="COM99")])
    status, _, errors = tetris("flash", "--port", port)
    assert status == 1 and words in errors


@pytest.mark.parametrize(
    "vendors, status, words",
    [
        ([], 1, ["no board was found"]),
        ([0x1A86], 1, ["no board was found", "port0"]),
        ([0x2E8A, 0xF055], 2, ["several boards", "--port", "port0", "port1"]),
    ],
)
def test_no_board_or_several(tetris, monkeypatch, vendors, status, words):
    ports = [
        SimpleNamespace(device=f"port{index}", vid=vendor, pid=5, description="")
        for index, vendor in enumerate(vendors)
    ]
    monkeypatch.setattr("tools.board.board_link.comports", lambda: ports)
    result = tetris("flash")
    assert result[0] == status and all(word in result[2] for word in words)


@pytest.mark.parametrize(
    "vendor, name", [(0x2E8A, ""), (0x239A, ""), (0x1B4F, "Board in FS mode - Board CDC")]
)
def test_the_one_board_among_other_ports_is_found(tetris, board, monkeypatch, vendor, name):
    ports = [
        SimpleNamespace(device="a-modem", vid=0x1A86, pid=1, description=""),
        SimpleNamespace(device=board.port, vid=vendor, pid=5, description=name),
    ]
    monkeypatch.setattr("tools.board.board_link.comports", lambda: ports)
    assert tetris("scores")[:2] == (0, f"{board.port} holds no saves.\n")


@pytest.mark.parametrize(
    "survey, asked_for, message",
    [
        (Survey("micropython", (1, 21, 0), "rp2", "Pico with RP2040"), None, "1.22 or later"),
        (
            Survey("circuitpython", (9, 0, 0), "rp2", "Pico with RP2040"),
            None,
            "install MicroPython",
        ),
        (
            Survey("micropython", (1, 24, 1), "pyboard", "WEACT_F411 with STM32"),
            None,
            "1.25 or later",
        ),
        (Survey("micropython", (1, 29, 0), "esp8266", "ESP with ESP8266"), None, "not an RP2040"),
        (Survey("micropython", (1, 29, 0), "esp32", "C6 with ESP32C6"), "esp32", "not an RP2040"),
        (Survey("micropython", (1, 29, 0), "esp32", "C3 with ESP32C3"), "esp32", "does not suit"),
        (Survey("micropython", (1, 29, 0), "pyboard", "F7DISC with STM32F746"), None, "--board"),
        (Survey("micropython", (1, 29, 0), "rp2", "Pico with RP2040"), "pyboard", "does not suit"),
    ],
)
def test_an_unsuitable_board_is_refused(survey, asked_for, message):
    with pytest.raises(ToolError, match=message):
        survey.require_version(survey.profile(asked_for).oldest)
