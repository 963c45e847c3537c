"""The driver, against the models of the chips."""

import random

import pytest

from host_sim.front_ends.options import make_simulator
from host_sim.hardware.oled_chip import CHIPS, OledChip
from host_sim.hardware.sh1107_chip import Sh1107Chip
from host_sim.simulator import Simulator
from tools.bench.rig import HALF_FULL


def bytes_for(handheld, button):
    before = handheld.circuit.bus_bytes
    handheld.set(button, True).wait(12).set(button, False).wait(12)
    return handheld.circuit.bus_bytes - before


def bare_oled(chip):
    simulator = Simulator(config={"chip": chip})
    simulator.power_on()
    return simulator, simulator.loader.load("firmware.system.bring_up").bring_up().oled


@pytest.mark.parametrize("letter", "IOTSZJL")
@pytest.mark.parametrize("stack", ["", HALF_FULL, "x.x.x.x.x. " * 9], ids=["empty", "half", "comb"])
def test_a_sideways_move_with_the_ghost_costs_at_most_100_bytes(handheld, letter, stack):
    handheld.start("kit", letter, stack).app.timers.remove_all(0)  # no tick
    costs = []
    for _ in range(8):  # three pixels a row: eight rows meet the pages in every way
        for _ in range(4):
            costs += [bytes_for(handheld, button) for button in ["left"] * 9 + ["right"] * 9]
            handheld.tap("left left rotate")
        handheld.app.manager.block.fall()
        handheld.tap("left")
    assert 20 < max(costs) <= 100


@pytest.mark.parametrize("buttons", ["", "right rotate", "right right rotate"])
def test_a_still_picture_costs_nothing(handheld, buttons):
    before = handheld.to_menu().tap(buttons).wait(100).bus_bytes
    assert handheld.wait(30_000).bus_bytes == before


def test_writes_are_short_enough_for_100_khz(make_handheld):
    handheld = make_handheld(config={"speed": 100_000}).to_menu().start().top_out().wait(2500)
    assert handheld.circuit.longest_write <= 40 and handheld.console == ""
    assert handheld.panel.pixels() == handheld.canvas_pixels()


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("link", ["i2c", "3d", "spi"])
def test_every_panel_shows_the_same_game_in_every_view(make_handheld, chip, link):
    usual, other = make_handheld(), make_handheld(make_simulator("pico", f"{chip}-{link}", seed=1))
    for turns in range(4):
        for handheld in (usual, other):
            handheld.start("kit", "TL", HALF_FULL, turns=turns).tap("left rotate hard")
        assert other.panel.pixels() == usual.panel.pixels()
        assert any(other.panel.pixels())
    assert other.app.oled.chip == chip or (chip, other.app.oled.chip) == ("ssd1309", "ssd1306")


@pytest.mark.parametrize("turns", range(4))
def test_the_offset_of_an_sh1106_can_be_set(make_handheld, turns):
    usual, right, wrong = (
        make_handheld(panel=panel, config=config).start(turns=turns).wait(50).panel.pixels()
        for panel, config in (
            (None, {}),
            (OledChip("sh1106", offset=0), {"offset": 0}),
            (OledChip("sh1106", offset=0), {}),
        )
    )
    assert usual == right != wrong


def test_the_model_shows_an_sh1106_driven_as_an_ssd1306_as_wrong(make_handheld):
    handheld = make_handheld(panel=OledChip("sh1106"), config={"chip": "ssd1306"}).to_menu()
    assert handheld.panel.pixels() != handheld.canvas_pixels()


@pytest.mark.parametrize("chip", ["auto", "sh1107"])
def test_it_is_a_framebuffer_with_the_stock_methods(chip):
    simulator, oled = bare_oled(chip)
    panel, chance = simulator.panel, random.Random(1)
    for _ in range(30):
        oled.rect(*(chance.randrange(-9, 99) for _ in range(4)), chance.randrange(2), True)
        oled.show()
        drawn = bytes(oled.pixel(x, y) for y in range(64) for x in range(128))
        assert panel.pixels() == drawn
    oled.rotate(0)
    oled.show()
    assert panel.pixels() == drawn[::-1]
    oled.invert(1)
    oled.contrast(9)
    assert (panel.pixels(), panel.contrast) == (bytes(1 - lit for lit in drawn[::-1]), 9)
    oled.poweroff()
    assert not panel.on
    oled.poweron()
    assert panel.on


def test_an_sh1107_shows_what_its_makers_driver_draws():
    """Waveshare's scans 64 lines, and writes row y to column 63 - y, from page to page."""
    panel, chance = Sh1107Chip(), random.Random(1)
    picture = chance.randbytes(1024)
    for byte in bytes.fromhex("dc00 21 a0 c0 a83f d360 af b0"):
        panel.take(byte, False)
    for y in range(64):
        panel.take(63 - y & 15, False)
        panel.take(0x10 | 63 - y >> 4, False)
        for byte in picture[16 * y : 16 * y + 16]:
            panel.take(byte, True)
    assert panel.pixels() == bytes(byte >> bit & 1 for byte in picture for bit in range(8))


@pytest.mark.parametrize("turns", range(4))
def test_an_sh1107_gets_a_move_at_once_and_in_few_bytes(make_handheld, turns):
    usual, other = make_handheld(), make_handheld(config={"chip": "sh1107"})
    for handheld in (usual, other):
        handheld.start("kit", "T", turns=turns).wait(100).app.loop.jobs.clear()  # no second chance
        assert 20 < bytes_for(handheld, "left") <= 110
    assert other.panel.pixels() == usual.panel.pixels()
    assert other.panel.quarter_turns() == turns


@pytest.mark.parametrize("extra", ["offset2", "noack", "noack-3d"])
def test_odd_ssd1309_modules_show_the_same_game_once_the_config_says_so(make_handheld, extra):
    usual, told = make_handheld(), make_handheld(make_simulator("pico", f"ssd1309-{extra}", seed=1))
    panel = make_simulator("pico", f"ssd1309-{extra}").panel
    untold = make_handheld(panel=panel, config={"chip": "ssd1309"})
    for turns in range(4):
        for handheld in (usual, told, untold):
            handheld.start("kit", "TL", HALF_FULL, turns=turns).tap("left hard").wait(50)
        assert told.panel.pixels() == usual.panel.pixels() != untold.panel.pixels()
    assert told.console == ""
