"""lib/ssd1306.py and lib/sh1106.py. test_stock_driver.py holds the first against the stock one."""

from binascii import crc32

import pytest

from host_sim.front_ends.options import make_simulator
from host_sim.hardware.boards import board_named
from tests.support.programs import write_program
from tools.building.build import make_build

HEAD = "from machine import *\nimport time\n"
SSD1306 = HEAD + "import ssd1306\noled = ssd1306.SSD1306_I2C(128, 64, I2C(0))\n"


@pytest.fixture
def lit(make_handheld, tmp_path):
    """Starts a program, and returns a function that waits and then lists the lit pixels."""

    def start(source, panel=None):
        main = write_program(tmp_path, source)
        handheld = make_handheld(make_simulator(panel_name=panel, main=main))

        def after(wait_ms):
            pixels = handheld.wait(wait_ms).panel.pixels()
            assert handheld.console == ""
            return [(place % 128, place // 128) for place, on in enumerate(pixels) if on]

        return after

    return start


@pytest.mark.parametrize("name", ["ssd1306", "sh1106"])
def test_a_tutorials_program_shows_its_picture_with_no_option(run, name):
    source = f"{HEAD}import {name}\noled = {name}.{name.upper()}_I2C(128, 64, I2C(0))\n"
    source += "oled.fill(1)\noled.show()"
    said, (state,) = run(source, "wait 200; state")
    assert (said, state["panel"]) == ("", crc32(b"\1" * 128 * 64))


# As with the usual driver, 180 is the right way up.
@pytest.mark.parametrize(
    "degrees, place", [(180, (3, 9)), (0, (124, 54)), (90, (9, 60)), (270, (118, 3))]
)
@pytest.mark.parametrize(
    "panel, bus",
    [
        (None, "I2C(128, 64, I2C(0)"),
        ("sh1106-spi", "SPI(128, 64, SPI(0), Pin(20), Pin(21), Pin(17)"),
    ],
)
def test_the_sh1106_turns_its_picture(lit, panel, bus, degrees, place):
    source = f"{HEAD}import sh1106\noled = sh1106.SH1106_{bus}, rotate={degrees})\n"
    assert lit(source + "oled.pixel(3, 9, 1)\noled.show()", panel)(200) == [place]


def test_a_programs_own_copy_wins_here_and_on_a_board(run, tmp_path):
    assert run("import ssd1306", "wait 1", lib__ssd1306="print('mine')")[0] == "mine\n"
    assert make_build(main=tmp_path / "main.py").files["ssd1306.py"] == b"print('mine')"


@pytest.mark.parametrize("board", ["pico", "blackpill"])
def test_a_build_has_only_the_driver_that_is_imported(tmp_path, board):
    main = write_program(tmp_path, "import screen", screen="from sh1106 import SH1106_I2C")
    names = {path.split(".")[0] for path in make_build(board_named(board), main=main).files}
    assert "sh1106" in names and "ssd1306" not in names


@pytest.mark.parametrize(
    "commands, moved",
    [
        ("0x26, 0, 0, 7, 1, 0, 255", [(20, 9), (10, 40)]),  # pages 0 and 1, to the right
        ("0x27, 0, 5, 7, 7, 0, 255", [(10, 9), (0, 40)]),
        ("0x29, 0, 0, 7, 0, 1", [(10, 30), (10, 63)]),  # up too, and round to the bottom
    ],
)
def test_an_ssd1306_scrolls_by_itself_until_it_is_stopped(lit, commands, moved):
    source = SSD1306 + "oled.pixel(10, 9, 1)\noled.pixel(10, 40, 1)\noled.show()\n"
    source += f"for byte in {commands}, 0x2F:\n    oled.write_cmd(byte)\n"
    after = lit(source + "time.sleep_ms(300)\noled.write_cmd(0x2E)")
    assert after(200) == moved  # a step takes two frames of 9.5 ms
    assert after(200) == after(200)
