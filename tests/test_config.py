import re

import pytest

from host_sim.boards import BOARD_NAMES, board_named
from host_sim.config import CONFIG_LIMIT_KIB, load_config, parse_config
from host_sim.errors import InputError
from tests.conftest import ROOT
from tests.typed_files import WAYS_TO_SAVE

PICO = board_named("pico")
EXAMPLE = (ROOT / "examples" / "config.toml").read_text()
EXPECTED = {
    "left": 2, "right": 3, "rotate": 6, "hard": 7, "repeat_delay_ms": 150, "repeat_ms": 40,
    "buzzer": None, "chip": "sh1106", "sda": 26, "scl": 27, "i2c": 1, "address": 0x3D,
    "offset": 0, "speed": 100_000,
}  # fmt: skip


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_however_it_is_saved_it_reads_the_same(tmp_path, way):
    (tmp_path / "my.toml").write_bytes(WAYS_TO_SAVE[way](EXAMPLE))
    assert load_config(str(tmp_path / "my.toml"), PICO) == EXPECTED


@pytest.mark.parametrize(
    "pin", ["2", '"2"', '"GP2"', "'gp2'", "GP2", '"GPIO 2"', "\u201cGP2\u201d"]
)
def test_ways_to_write_a_pin(tmp_path, pin):
    (tmp_path / "my.toml").write_text(f"[Buttons]\nLeft = {pin}", "utf-8")
    assert load_config(str(tmp_path / "my.toml"), PICO) == {"left": 2}


@pytest.mark.parametrize(
    "board, text, message",
    [
        ("pico", "[buttons]\nlefft = 2", "unknown key 'lefft' in [buttons]; did you mean left?"),
        ("pico", "sda = 2", "put it under [panel]"),
        ("pico", "[buttons]\nleft = 11", "GP11 is used twice, for left and for right"),
        ("pico", "[buzzer]\npin = 4", "GP4 is used twice"),
        ("pico", "[panel]\nsda = 5\nscl = 4", "not an I2C pair; swap them"),
        ("pico", "[panel]\nsda = 2", "use, for one, sda = GP2 with scl = GP3"),
        ("pico", "[buttons]\nleft = 30", "no such pin"),
        ("pico", "[buttons]\nleft = true", "no such pin"),
        ("pico", "[buttons]\nleft = 25", "the board itself uses that pin"),
        ("pico", "[buttons]\nleft = none", "needs a pin"),
        ("pico", "[buttons]\nrepeat_ms = 0", "from 10 to 500"),
        ("pico", "[panel]\nchip = sh1107", "did you mean sh1106?"),
        ("pico", "[panel]\naddress = 0x50", "use 0x3C, 0x3D"),
        ("pico", "[panel]\ndc = 20", 'no meaning with bus = "i2c"'),
        ("pico", "[panel]\nbus = spi\nsck = 3", "not an SPI pair"),
        ("pico", "[panel\n", "line 1"),
        ("pyboard", "[buttons]\nleft = 4", 'write one as "X1"'),
        ("blackpill", "[buzzer]\npin = B15", "no timer can drive that pin"),
        ("nucleo-f411re", "[buttons]\nleft = D0", "the serial console"),
        ("nucleo-f411re", "[buttons]\nleft = PB0", "used twice"),
    ],
)
def test_a_mistake_is_named_with_its_fix(board, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_config(text, board_named(board))


def test_the_size_limit(tetris, tmp_path):
    (tmp_path / "big.toml").write_text("#" * (CONFIG_LIMIT_KIB * 1024 + 1))
    status, _, errors = tetris(
        "build", "--out", tmp_path / "out", "--config", tmp_path / "big.toml"
    )
    assert status == 2 and "limit of 64 KiB" in errors and not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "board, text",
    [
        ("pico", EXAMPLE),
        ("pico", "[buttons]\nactive = high"),
        ("blackpill", "[panel]\nsda = A4\nscl = A5\n[buzzer]\npin = A0"),
        ("blackpill", "[buttons]\nleft = A1\nright = B1"),
        *((name, "[panel]\nbus = spi") for name in BOARD_NAMES),
    ],
    ids=lambda value: value[-24:].replace("\n", " "),
)
def test_what_the_check_accepts_the_firmware_plays(make_handheld, board, text):
    config = parse_config(text, board_named(board))
    handheld = make_handheld(board=board, config=config, version=(1, 25))
    handheld.start("kit", "O").tap("left left right hard")
    assert (handheld.pile, handheld.console) == (["...OO....."] * 2, "")
    assert handheld.panel.pixels() == handheld.canvas_pixels()
    assert bool(handheld.buzzer_hz or handheld.wait(250).buzzer_hz) == (
        "buzzer" not in text or "A0" in text
    )


def test_a_damaged_config_on_the_board_is_named_and_ignored(handheld):
    handheld.simulator.before_boot.append(lambda: handheld.flash.put("config.json", b'{"le'))
    assert handheld.do("reboot").to_menu().console.startswith("config.json is damaged")
