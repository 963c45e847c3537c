import re

import pytest

from host_sim.errors import InputError
from host_sim.hardware.boards import BOARD_NAMES, board_named
from host_sim.hardware.config import CONFIG_LIMIT_KIB, load_config, parse_config
from tests.conftest import ROOT
from tests.support.typed_files import WAYS_TO_SAVE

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
        ("pico", "[panel]\nchip = autp", "did you mean auto?"),
        ("pico", "[panel]\nchip = sh1107\noffset = 2", "an SH1107 has no spare columns"),
        ("pico", "[panel]\nbus = spi\nack = false", 'no meaning with bus = "spi"'),
        ("pico", "[panel]\nack = maybe", "use true or false"),
        ("pico", "[joystick]\nx = 2", "x = GP2: that pin has no ADC; use one of GP26, GP27, GP28"),
        ("pico", "[joystick]\ny = 26", "[joystick] needs x"),
        ("pico", "[joystick]\nx = 26\ny = 26", "used twice"),
        ("pico", "[buttons]\nboard = rp2040", "belongs on the first line"),
        ("pico", "board = rp2350", "is for --board rp2350"),
        ("pico2-w", "[buttons]\nleft = 23", 'put board = "rp2350" on the first line'),
        ("pico2", "[buttons]\nleft = 47", "no such pin"),
        ("esp32", "board = pico", "does not suit the esp32"),
        ("esp32", "[buttons]\nleft = 6", "the flash chip uses that pin"),
        ("esp32", "[buttons]\nleft = 24", 'write one as "GPIO32"'),
        ("esp32", "[buzzer]\npin = 34", "can only be an input"),
        ("esp32-c3", "[buttons]\nleft = 18", "USB uses that pin"),
        ("esp32-s3", "[panel]\nsda = 43", "the serial console"),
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
        ("rp2350", "[buttons]\nleft = 47\n[panel]\nsda = 42\nscl = 43"),
        ("esp32", "[buttons]\nleft = IO0\n[panel]\nsda = 5\nscl = 4"),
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


@pytest.mark.parametrize(
    "line, named",
    [
        ("chip = sh1108", "the SH1108"),
        ('chip = "SSD 1305"', "the SSD1305"),
        ("chip = st7789", "the ST7789"),
        ('chip = "ssd1306 128x32"', "a panel of 128x32"),
        ('size = "128 x 32"', "a panel of 128x32"),
        ("size = 128x32", "a panel of 128x32"),
        ("height = 32", "a panel of 128x32"),
        ("chip = sh1107\nwidth = 128\nheight = 128", "a panel of 128x128"),
    ],
)
def test_a_panel_that_cannot_be_driven_is_named_with_no_guess(line, named):
    with pytest.raises(InputError, match=f"cannot drive {named};") as raised:
        parse_config(f"[panel]\n{line}", PICO)
    assert "did you mean" not in str(raised.value)


def test_the_right_size_may_be_given():
    assert parse_config("[panel]\nsize = 128x64\nwidth = 128", PICO) == {}


@pytest.mark.parametrize(
    "board, line, warning",
    [
        ("pico2", "active = high", "erratum E9"),
        ("rp2350", "active = high", "8.2 kOhm"),
        ("esp32", "left = 34", "GPIO34 has no pull resistor; give left one of 10 kOhm to 3V3"),
        ("pico2", "active = low", ""),
        ("pico", "active = high", ""),
    ],
)
def test_a_resistor_that_is_needed_is_warned_of(tmp_path, capsys, board, line, warning):
    (tmp_path / "my.toml").write_text(f"[buttons]\n{line}")
    load_config(str(tmp_path / "my.toml"), board_named(board))
    errors = capsys.readouterr().err
    assert warning in errors and bool(errors) == bool(warning)


def test_the_pins_inside_a_pico_are_free_on_other_boards():
    text = "[panel]\nbus = spi\nsck = 26\nmosi = 27\nreset = 23\ndc = 24"
    config = parse_config(text, board_named("rp2040"))
    assert (config["dc"], config["miso"]) == (24, 28)
    assert parse_config(f"board = rp2040\n{text}", PICO) == config
