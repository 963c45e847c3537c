"""The joystick, buzzer modules, and the ready configs of whole handhelds."""

import json

import pytest

from firmware.boards.names import is_wiring
from host_sim.front_ends.options import make_simulator
from host_sim.hardware.boards import board_named
from host_sim.hardware.config import READY_CONFIGS, load_config, parse_config
from tests.support.games import scored
from tools.unix_port import call

STICK = "[joystick]\nx = 26\ny = 27\n"
CENTRE = 32768


@pytest.fixture
def wired(make_handheld):
    def make(text, board="pico", **options):
        config = parse_config(text, board_named(board))
        assert is_wiring(json.loads(json.dumps(config)))
        return make_handheld(board=board, config=config, **options)

    return make


def flick(handheld, pin, reading):
    return handheld.do(f"analog {pin} {reading}; wait 60; analog {pin} {CENTRE}; wait 60")


@pytest.mark.parametrize(
    "board, x, y", [("pico", 26, 27), ("blackpill", "A1", "A2"), ("esp32", 34, 35)]
)
def test_a_joystick_steers_and_drops(wired, board, x, y):
    handheld = wired(f"[joystick]\nx = {x}\ny = {y}", board).start("kit", "OO")
    column, row = handheld.column, handheld.row
    assert flick(flick(handheld, x, 0), x, 0).column == column - 2
    assert flick(handheld, x, 65535).column == column - 1
    assert handheld.row == row < flick(handheld, y, 65535).row and not handheld.pile
    assert flick(handheld, y, 0).pile == ["...OO....."] * 2


def test_a_joystick_can_be_mounted_the_other_way_round(wired):
    handheld = wired(STICK + "flip_x = true\nflip_y = true").start("kit", "OO")
    assert flick(flick(handheld, 26, 0), 27, 65535).pile == [".....OO..."] * 2


def test_a_trembling_stick_moves_once_and_a_held_one_repeats(wired):
    handheld = wired(STICK).start("kit", "O")
    column = handheld.column
    handheld.do("analog 26 16000; wait 20; analog 26 18000; wait 20;" * 3)
    assert handheld.column == column - 1 and handheld.wait(500).column == 0


@pytest.mark.parametrize("x, y", [(0, 0), (8000, 0), (CENTRE, 12000)])
def test_a_corner_or_half_a_push_is_no_hard_drop(wired, x, y):
    assert not wired(STICK).start().do(f"analog 26 {x}; analog 27 {y}; wait 100").pile


@pytest.mark.parametrize("active", ["low", "high"])
def test_a_button_works_beside_the_stick(wired, active):
    handheld = wired(STICK + f"[buttons]\nleft = 2\nactive = {active}").start("kit", "O")
    column = handheld.column
    assert flick(handheld.tap("left"), 26, 0).column == column - 2


@pytest.mark.parametrize(
    "board, version", [("pico", 29), ("pyboard", 25), ("pyboard", 29), ("esp32", 29)]
)
def test_a_buzzer_module_that_sounds_on_low_rests_high(wired, board, version):
    handheld = wired('[buzzer]\nactive = "low"', board, version=(1, version))
    assert handheld.to_menu().wait(2000).circuit.buzzer_pin_is_high()
    handheld.set("right", True).wait_for(lambda: handheld.buzzer_hz, 100)
    with pytest.raises(KeyboardInterrupt):
        handheld.interrupt()
    assert handheld.circuit.buzzer_pin_is_high()


@pytest.mark.parametrize("name", READY_CONFIGS)
def test_a_whole_game_on_each_ready_config(make_handheld, name):
    handheld = make_handheld(make_simulator(config_file=name, seed=1))
    assert bool(handheld.wait(10).buzzer_hz) == (name != "pico-oled-1.3")
    scored(handheld.to_menu()).tap("left right rotate").top_out().wait(9000)
    assert (handheld.screen, handheld.console) == ("game_over", "")
    assert handheld.panel.pixels() == handheld.canvas_pixels() and any(handheld.panel.pixels())


@pytest.mark.parametrize(
    "typed, name",
    [
        ("PicoRetroGamingSystem", "pico-retro-gaming-system"),
        ("PicoBoy", "picoboy"),
        ("MacroPad RP2040", "macropad"),
        ("Waveshare Pico-OLED-1.3", "pico-oled-1.3"),
    ],
)
def test_a_ready_config_goes_by_its_makers_name_too(typed, name):
    board = board_named("pico2")
    assert load_config(typed, board) == load_config(str(READY_CONFIGS[name]), board)


def test_a_file_wins_over_a_ready_config_and_a_wrong_name_lists_them(tetris, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "picoboy").write_text("[buttons]\nleft = 2")
    assert load_config("picoboy", board_named("pico")) == {"left": 2}
    status, _, errors = tetris("build", "--out", "out", "--config", "gameboy")
    assert status == 2 and ", ".join(READY_CONFIGS) in errors


@pytest.mark.parametrize(
    "board, config",
    [
        ("pico", {"stick_x": 26, "stick_y": 27, "chip": "sh1107", "buzzer_rest": 1}),
        ("esp32", {"stick_x": 34, "chip": "ssd1309", "ack": False, "reset": 4}),
    ],
    ids=["pico", "esp32"],
)
def test_the_unusual_parts_allocate_nothing_in_play(micropython, built, board, config):
    job = "tests.support.portable.stick_play.push_both_ways"
    assert call(micropython, built, job, board, config) == [[0, 0], [0, 8]]
