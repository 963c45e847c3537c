"""A program for other pins is told where the kit's parts are, and which config would fit it."""

import re

import pytest

HEAD = "from machine import *\nimport ssd1306, time\n"
PANEL = "oled = ssd1306.SSD1306_I2C(128, 64, I2C(0))\n"
OTHER_BUS = "oled = ssd1306.SSD1306_I2C(128, 64, I2C(1, sda=Pin(14), scl=Pin(15)), 0x3D)\n"
OTHER_SPI = """
dc, res, cs = Pin(8), Pin(12), Pin(9)
oled = ssd1306.SSD1306_SPI(128, 64, SPI(1, sck=Pin(10), mosi=Pin(11), miso=None), dc, res, cs)
"""
REST = """
go_right, go_left = Pin(0, Pin.IN, Pin.PULL_DOWN), Pin(1, Pin.IN, Pin.PULL_DOWN)
buzzer = PWM(Pin(18), freq=440)
while not go_left.value() or go_right.value():
    time.sleep_ms(5)
buzzer.duty_u16(30000)
"""
KIT = "Panel:   sda on GP4, scl on GP5, at address 0x3C"


@pytest.mark.parametrize("panel", [PANEL, OTHER_BUS, OTHER_SPI])
def test_the_config_that_is_printed_makes_the_program_work(command, tmp_path, panel):
    script = "wait 3000; tap left; reboot; wait 3000; tap left; state"
    errors = command(HEAD + panel + REST, script)[2]
    assert errors.count(KIT) == 1 and 'left = "GP1"  # go_left' in errors
    (config := tmp_path / "mine.toml").write_text(
        re.search(r"\[panel\].*?pin = .*?\n", errors, re.S)[0]
    )
    status, output, errors = command(HEAD + panel + REST, script, "--config", config)
    assert (status, errors) == (0, "")
    assert '"buzzer_hz": 440' in output and '"panel_on": true' in output


def test_both_interpreters_advise_alike(run):
    said, _ = run(HEAD + OTHER_BUS + REST, "wait 10")
    assert "OSError: [Errno 5] EIO" in said and 'sda = "GP14"' in said and 'right = "GP0"' in said


@pytest.mark.parametrize(
    "source",
    [
        PANEL + "Pin(10, Pin.IN, Pin.PULL_UP).value()\nPWM(Pin(15), freq=440, duty_u16=9)",
        "PWM(Pin(2), freq=50, duty_u16=4000)\nPin(3, Pin.OUT).on()\nADC(26).read_u16()",
        "[Pin(n, Pin.IN, Pin.PULL_UP) for n in (10, 11, 12, 0, 1, 2, 3, 6, 7)][0].value()\n"
        "Pin(8, Pin.IN).value()  # a tenth, which no config could name",
        "UART(0, 9600, tx=Pin(0), rx=Pin(1)).any()\nI2C(0).scan()",
    ],
)
def test_a_program_that_fits_the_kit_hears_nothing(command, source):
    assert command(HEAD + source, "wait 3000") == (0, "", "")


@pytest.mark.parametrize(
    "source, advice",
    [
        ("SoftI2C(Pin(22), Pin(21)).scan()", "another board. Try --board esp32."),
        ("I2C(-1, scl=Pin(5), sda=Pin(4))", "another board. Try --board esp32."),
        ("Pin(45)", "Try --board esp32-s3."),
        ("I2C(0, scl=Pin(22), sda=Pin(4))", "SDA on GP4 and SCL on GP22 are not an I2C pair"),
        (PANEL + OTHER_BUS, "Nothing is wired to the I2C bus on GP14 and GP15"),
        (PANEL + "oled.write_cmd(0xDC)", "try --panel sh1107"),
        (PANEL + "oled.write_cmd(0xD3); oled.write_cmd(0x60)", "try --panel sh1107"),
        (PANEL.replace("64", "32"), "a panel of 32 rows"),
        (PANEL.replace("I2C(0)", "I2C(0, freq=100_000)"), "Try freq=400000"),
    ],
)
def test_other_misfits_are_named(command, source, advice):
    assert command(HEAD + source, "wait 3000")[2].count(advice) == 1


def test_a_pin_that_this_esp32_needs_for_itself_may_be_free_on_another(command):
    errors = command(HEAD + "SoftI2C(Pin(1), Pin(2)).scan()", "wait 10", "--board", "esp32")[2]
    assert "the serial console uses GPIO1" in errors and "Try --board esp32-s3" in errors
