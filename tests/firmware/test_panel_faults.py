import pytest

from host_sim.hardware.oled_chip import OledChip
from host_sim.simulator import Simulator


def is_repainted(handheld):
    return handheld.wait(400).panel.pixels() == handheld.canvas_pixels() and handheld.panel_on


@pytest.mark.parametrize("board", ["pico", "pyboard"])
def test_a_panel_missing_at_boot_is_named_once_and_found_later(make_handheld, board):
    panel = OledChip("sh1106", 0x3D)
    panel.unplug()
    handheld = make_handheld(board=board, panel=panel).wait(5000)
    assert handheld.console == "panel: nothing answers; check SDA, SCL, VCC and GND\n"
    panel.plug_in()
    assert is_repainted(handheld) and handheld.screen == "menu"


def test_a_panel_that_wakes_slowly_is_waited_for(make_handheld):
    panel = OledChip()
    panel.ready_us = 100_000
    handheld = make_handheld(panel=panel)
    assert is_repainted(handheld) and handheld.console == ""


@pytest.mark.parametrize("board", ["pico", "pyboard"])
@pytest.mark.parametrize("acknowledged", range(0, 60, 3))
def test_a_failure_in_mid_write_pauses_and_is_mended(make_handheld, board, acknowledged):
    handheld = make_handheld(board=board).start()
    handheld.panel.acks_left = acknowledged
    handheld.tap("left right").wait(3000)
    assert (handheld.screen, handheld.console.count("panel:")) == ("pause", 1)
    handheld.panel.plug_in()
    assert is_repainted(handheld)


def test_unplugging_pauses_the_game_and_loses_nothing(handheld):
    handheld.start("kit", "O").wait(1100).panel.unplug()
    handheld.wait(20_000).panel.plug_in()
    assert is_repainted(handheld) and (handheld.screen, handheld.row) == ("pause", 3)
    assert handheld.console.count("loose wire") == 1


def test_a_panel_that_lost_power_between_two_writes_is_set_up_anew(handheld):
    handheld.start().wait(100).panel.unplug()
    handheld.panel.plug_in()
    assert is_repainted(handheld.wait(500)) and handheld.screen == "pause"
    assert "lost power" in handheld.console


def test_a_menu_comes_back_after_a_panel_was_plugged_in_again(handheld):
    handheld.to_menu().panel.unplug()
    handheld.wait(1000).panel.plug_in()
    assert is_repainted(handheld.tap("right"))


@pytest.mark.parametrize("board", ["pico", "pyboard"])
def test_a_shorted_bus_is_named_and_mended(make_handheld, board):
    handheld = make_handheld(board=board)
    handheld.start().circuit.bus_shorted = True
    assert handheld.wait(3000).console.count("the bus is stuck") == 1
    handheld.circuit.bus_shorted = False
    assert is_repainted(handheld)


@pytest.mark.parametrize("board", ["pico", "pyboard", "esp32"])
def test_a_panel_that_holds_sda_low_is_clocked_free(make_handheld, board):
    simulator = Simulator(board)
    simulator.circuit.hold_sda(True)
    handheld = make_handheld(simulator)
    assert is_repainted(handheld.to_menu()) and handheld.console == ""
    handheld.start().circuit.hold_sda(True)
    assert is_repainted(handheld.tap("left").wait(500)) and handheld.screen == "pause"


def test_an_esp32_notices_a_failure_in_mid_write(make_handheld):
    handheld = make_handheld(board="esp32").start()
    handheld.panel.acks_left = 9
    assert "loose wire" in handheld.tap("left").wait(500).console


def slow_to_reset(make_handheld, chip):
    panel = OledChip("ssd1309")
    panel.reset_us = 100_000
    return make_handheld(panel=panel, config={"chip": chip, "reset": 21}).wait(1500)


def test_an_ssd1309_gets_its_slow_reset_at_power_on_and_after_a_fault(make_handheld):
    assert not slow_to_reset(make_handheld, "auto").panel_on
    handheld = slow_to_reset(make_handheld, "ssd1309")
    assert is_repainted(handheld) and handheld.console == ""
    handheld.start().panel.unplug()
    handheld.wait(1000).panel.plug_in()
    assert is_repainted(handheld.wait(400))


def test_a_slow_reset_is_yielded_and_not_slept():
    simulator = Simulator(config={"chip": "ssd1309", "reset": 21})
    simulator.power_on()
    waits = simulator.loader.load("firmware.system.bring_up").bring_up_in_steps()
    assert (next(waits), next(waits), simulator.clock.now_us) == (101, 101, 0)
