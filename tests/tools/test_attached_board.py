"""The profile, the room and the drivers of a build follow from the board that is attached."""

import json

import pytest

from host_sim.errors import InputError, ToolError
from host_sim.hardware.boards import board_named
from host_sim.hardware.config import parse_config
from tests.support.flashing import SMALL_GAME, with_manifest
from tools.board import board_link, flash, raw_repl
from tools.board.board_link import BoardLink
from tools.board.survey import Survey
from tools.building.build import make_build
from tools.building.images.out_folder import write_files
from tools.building.wiring_drivers import drivers_for

KIB = 1024
STARTS, LOADER, BLANK = b"entry 0x400805cc", b"waiting for download", b"invalid header: 0xffffffff"
BRING_UP = """
import builtins, json
from firmware.bring_up import bring_up
said = []
builtins.print = lambda text: said.append(text)
hardware = bring_up()
del builtins.print
print("@tetris", json.dumps([said, hardware.oled.chip, hardware.oled.online]))
"""


def black_pill(room_kib):
    machine = board_named("blackpill").machine
    survey = Survey("micropython", (1, 28), "pyboard", machine, cluster=512, room=room_kib * KIB)
    return survey.profile(None)


def test_a_black_pill_with_spi_flash_has_its_room_and_keeps_its_pins():
    assert (black_pill(8150).room, board_named("blackpill").room) == (8150 * KIB, 47 * KIB)
    assert parse_config("[buttons]\nleft = A4", black_pill(47)) == {"left": "A4"}
    assert parse_config("[panel]\nbus = spi", black_pill(8150))["miso"] == "B4"
    for room_kib, text in (8150, "[buttons]\nleft = A4"), (4060, "[panel]\nbus = spi"):
        with pytest.raises(InputError, match="the flash chip uses that pin"):
            parse_config(text, black_pill(room_kib))


def test_the_name_and_the_room_come_from_the_board(tetris, board, builds):
    builds.insert(0, SMALL_GAME | {"firmware/large.mpy": bytes(50 * KIB)})
    board.format(("fat", 4096), {})
    board.power_on(board="blackpill")
    assert tetris("flash", "--port", board.port)[0] == 0 and "firmware/large.mpy" in board.files()
    board.power_on(board="pico2-w")
    assert "pico2-w: " in tetris("flash", "--port", board.port)[1]


def test_a_config_that_stays_on_the_board_gets_its_drivers(tetris, board, builds, monkeypatch):
    asked, stand_in = [], flash.make_build
    monkeypatch.setattr(flash, "make_build", lambda *what: asked.append(what) or stand_in(*what))
    write_files(with_manifest(SMALL_GAME | {"config.json": b'{"chip":"sh1107"}'}), board.folder)
    assert tetris("flash", "--port", board.port)[0] == 0
    assert "firmware.drivers.sh1107" in drivers_for(asked[0][0], asked[0][-1])
    assert drivers_for(asked[0][0], None) == []


def test_a_linked_build_has_just_the_drivers_of_its_config(board):
    files = make_build(board_named("esp32"), kept_config={"chip": "sh1107"}).files
    assert not any(b"read_u16" in data for data in files.values())
    config = {"chip": "sh1107", "stick_x": 34}
    write_files(files | {"config.json": json.dumps(config).encode()}, board.folder)
    board.power_on(board="esp32", chip="sh1107", wiring=config)
    reports = []
    BoardLink(board.port).run(BRING_UP, reports.append)
    message = "config.json needs a driver that is not here; run tetris flash again"
    assert reports == [[[message], "sh1107", True]]


class Esp32BehindABridge:
    """Stands for the port. Opening it has reset the chip, which is deaf until it has started."""

    out_waiting = 0

    def __init__(self, starts):
        self.starts = list(starts)  # what follows each reset
        self.serial, self.dtr, self.is_mounted = self, True, False
        self._reset()

    def _reset(self):
        self._mode = self.starts.pop(0)
        self._deaf_for = 4
        self._output = b"ets Jul 29 2019\r\n\xfe\x80rst:0x1 (POWERON_RESET)\r\n" + self._mode

    rts = property(fset=lambda self, held: None if held or self.dtr else self._reset())
    in_waiting = property(lambda self: len(self._output))

    def write(self, data):
        self._deaf_for -= 1
        if self._mode == STARTS and self._deaf_for < 0 and data[-1:] in b"\x01\x04":
            self.is_mounted |= data == b"\x04"  # the first Ctrl-C struck in _boot.py
            self._output += b"soft reboot\r\n" * (data == b"\x04") + raw_repl._BANNER

    def read(self, count):
        data, self._output = self._output[:count], self._output[count:]
        return data

    def reset_input_buffer(self):
        self._output = b""

    def close(self):
        pass


def connect(monkeypatch, *starts):
    chip = Esp32BehindABridge(starts)
    monkeypatch.setattr(raw_repl, "SerialTransport", lambda port: chip)
    monkeypatch.setattr(raw_repl, "_RETRY_S", 0.02)
    monkeypatch.setattr(board_link, "ANSWER_TIMEOUT_S", 1)
    BoardLink("bridge")._connect()
    return chip


@pytest.mark.parametrize("starts", [[STARTS], [LOADER, STARTS]], ids=["runs", "bootloader"])
def test_an_esp32_that_opening_has_reset_is_entered_with_its_files_mounted(monkeypatch, starts):
    assert connect(monkeypatch, *starts).is_mounted


@pytest.mark.parametrize("start", [LOADER, BLANK])
def test_an_esp32_without_micropython_is_named(monkeypatch, start):
    with pytest.raises(ToolError, match="an ESP32 with no MicroPython running"):
        connect(monkeypatch, start, start)
