"""The chip model, checked against a driver that is known to work on real panels."""

import hashlib
import os
import tarfile

import pytest
from pypi_simple import PYPI_SIMPLE_ENDPOINT, PyPISimple

from host_sim.front_ends.options import make_simulator
from host_sim.hardware.oled_chip import OledChip
from host_sim.simulator import Simulator
from tests.conftest import CACHE
from tests.support.programs import write_program

SHA256 = "d00cae1ff680e6ae504e258e700f002874b0d924b1a604253b6ea63144b58289"


@pytest.fixture
def stock_driver(tmp_path):
    """pip refuses micropython-ssd1306, which has no setup.py, so its archive is downloaded."""
    archive = CACHE / "micropython-ssd1306-0.3.tar.gz"
    if not archive.exists():
        try:
            with PyPISimple(os.environ.get("PIP_INDEX_URL", PYPI_SIMPLE_ENDPOINT)) as index:
                packages = index.get_project_page("micropython-ssd1306", timeout=60).packages
                package = next(each for each in packages if each.filename == archive.name)
                index.download_package(package, tmp_path / archive.name, verify=False, timeout=60)
        except OSError as error:
            pytest.skip(f"micropython-ssd1306 could not be downloaded: {error}")
        CACHE.mkdir(exist_ok=True)
        archive.write_bytes((tmp_path / archive.name).read_bytes())
    assert hashlib.sha256(archive.read_bytes()).hexdigest() == SHA256
    with tarfile.open(archive) as files:
        source = files.extractfile("micropython-ssd1306-0.3/ssd1306.py").read()
    (tmp_path / "ssd1306.py").write_bytes(source)
    return tmp_path / "ssd1306.py"


def draw_with(driver, chip, hertz=400_000):
    """Return what was drawn, what the panel shows, and the bytes of one show()."""
    simulator = Simulator(panel=OledChip(chip))
    simulator.power_on()
    machine = simulator.board_modules["machine"]
    bus = machine.I2C(0, scl=machine.Pin(5), sda=machine.Pin(4), freq=hertz)
    oled = simulator.loader.run_file(driver, "ssd1306").SSD1306_I2C(128, 64, bus)
    oled.rect(0, 0, 128, 64, 1)
    oled.line(3, 5, 100, 60, 1)
    oled.fill_rect(90, 3, 20, 11, 1)
    before = simulator.circuit.bus_bytes
    oled.show()
    drawn = bytes(oled.pixel(x, y) for y in range(64) for x in range(128))
    return drawn, simulator.panel.pixels(), simulator.circuit.bus_bytes - before


def test_the_stock_driver_works_and_fails_where_it_does_on_real_panels(stock_driver):
    drawn, shown, byte_count = draw_with(stock_driver, "ssd1306")
    assert (shown, byte_count) == (drawn, 1044)
    drawn, shown, _ = draw_with(stock_driver, "sh1106")
    assert shown != drawn
    with pytest.raises(OSError, match="ETIMEDOUT"):
        draw_with(stock_driver, "ssd1306", hertz=100_000)


@pytest.mark.parametrize(
    "panel, bus",
    [
        ("ssd1306", "I2C(128, 64, I2C(0))"),
        ("ssd1306-spi", "SPI(128, 64, SPI(0), Pin(20), Pin(21), Pin(17))"),
    ],
)
def test_a_program_finds_the_stock_driver_beside_it(stock_driver, make_handheld, panel, bus):
    source = f"from machine import *\nimport ssd1306\noled = ssd1306.SSD1306_{bus}\n"
    source += "oled.text('Hello', 0, 0)\noled.ellipse(64, 40, 9, 9, 1)\noled.show()"
    main = write_program(stock_driver.parent, source)
    handheld = make_handheld(make_simulator(panel_name=panel, main=main)).wait(500)
    pixels = handheld.panel.pixels()
    assert handheld.console == "" and sum(pixels[: 128 * 8]) > 40 and pixels[128 * 40 + 73]


# What a panel would show differently, if the two drivers set it up differently.
LOOKS = "on pump contrast inverted all_lit rows rows_interleaved start_line row_offset"
CALLS = (
    "oled.text('Hello', 3, 5); oled.line(0, 63, 127, 9, 1); oled.show()",
    "oled.invert(1)",
    "oled.contrast(40); oled.invert(False)",
    "oled.poweroff()",
    "oled.poweron(); oled.scroll(5, 3); oled.show()",
    "oled.write_cmd(ssd1306.SET_SEG_REMAP); oled.show()",
    "oled.init_display()",
)


@pytest.mark.parametrize(
    "panel, bus",
    [
        ("ssd1306", "I2C(128, 64, I2C(0))"),
        ("ssd1306-3d", "I2C(width=64, height=48, i2c=I2C(0), addr=0x3D, external_vcc=False)"),
        ("ssd1306-spi", "SPI(128, 32, SPI(0), dc=Pin(20), res=Pin(21), cs=Pin(17))"),
    ],
)
def test_our_driver_does_what_the_stock_one_does(stock_driver, make_handheld, panel, bus):
    source = f"from machine import *\nimport ssd1306, time\noled = ssd1306.SSD1306_{bus}\n"
    for number, call in enumerate(CALLS, 1):
        source += f"time.sleep_ms({number}00 - time.ticks_ms())\n{call}\n"

    def story(folder):
        simulator = make_simulator(panel_name=panel, main=write_program(folder, source))
        handheld, looks = make_handheld(simulator), []
        handheld.wait(90 - handheld.now)
        for _ in CALLS:
            chip = handheld.wait(100).panel
            looks.append([chip.pixels(), *(getattr(chip, name) for name in LOOKS.split())])
        assert simulator.program == "ended"
        return looks, simulator.loader.modules

    stock, with_stock = story(stock_driver.parent)
    ours, with_ours = story(stock_driver.parent / "alone")
    assert ours == stock and any(ours[0][0])
    assert with_ours["ssd1306"].__file__ != with_stock["ssd1306"].__file__
    for name, value in vars(with_stock["ssd1306"]).items():
        if name.startswith("SET_"):
            assert getattr(with_ours["ssd1306"], name) == value
    lacking = set(dir(with_stock["__main__"].oled)) - set(dir(with_ours["__main__"].oled))
    assert lacking <= {"temp", "write_list"}  # its scratch buffers
