"""The game copes with the faults and the limits of each port of MicroPython."""

import pytest

from host_sim.hardware.boards import board_named
from host_sim.hardware.config import parse_config
from host_sim.simulator import Simulator
from host_sim.stand_ins.stm32_flash import FlashFault
from tests.conftest import ROOT
from tests.support.save_files import power_on


@pytest.mark.parametrize("board", ["esp32-c3", "esp32-s3"])
def test_a_note_that_is_too_high_for_the_port_sounds_an_octave_lower(make_handheld, board):
    handheld = make_handheld(board=board, version=(1, 24))
    heard = [handheld.wait(10).buzzer_hz for _ in range(30)]
    assert list(dict.fromkeys(filter(None, heard)))[:2] == [2000, 1500]
    assert (handheld.to_menu().screen, handheld.console) == ("menu", "")


def test_a_note_that_is_too_low_for_the_port_is_a_rest():
    simulator = Simulator()
    simulator.power_on()
    pin = simulator.board_modules["machine"].Pin(15)
    buzzer = simulator.loader.load("firmware.drivers.buzzer").PwmBuzzer(pin)
    buzzer.tone(440)
    buzzer.tone(5)
    assert simulator.circuit.buzzer_pin_is_low()


@pytest.mark.parametrize("pressed", [False, True], ids=["a release", "a press"])
def test_an_esp32_notices_an_edge_that_the_bounce_of_another_button_crowds_out(
    make_handheld, pressed
):
    handheld = make_handheld(board="esp32").to_menu()
    handheld.circuit.set_button("left", not pressed)
    handheld.wait(50)
    for edge in range(8):
        handheld.circuit.set_button("hold", edge % 2 == 0)
    handheld.circuit.set_button("left", pressed)
    assert handheld.wait(50).app.hardware.buttons.down == pressed


def test_an_esp32_notices_a_release_that_other_handlers_crowd_out(make_handheld):
    handheld = make_handheld(board="esp32").to_menu()
    handheld.circuit.set_button("hold", True)
    handheld.wait(500)
    while handheld.simulator.clock.interrupt(id, None):
        pass
    handheld.circuit.set_button("hold", False)
    assert not handheld.wait(20).app.hardware.buttons.down


@pytest.mark.parametrize("board", ["pico", "pyboard", "esp32"])
def test_a_stuck_bus_is_named_on_every_port(make_handheld, board):
    handheld = make_handheld(board=board).to_menu()
    handheld.circuit.bus_shorted = True
    assert "the bus is stuck" in handheld.tap("left").wait(2000).console


def test_buttons_beyond_an_rp2350s_table_of_interrupts_are_polled(make_handheld):
    config = {"left": 29, "right": 30, "rotate": 47}
    handheld = make_handheld(board="rp2350", config=config, version=(1, 28)).to_menu()
    has_handler = [bool(handheld.circuit.wire(name).handler) for name in config]
    assert has_handler == [True, False, False]
    assert (handheld.tap("rotate").wait(500).screen, handheld.console) == ("game", "")


def test_a_save_clears_the_errors_that_another_write_has_left():
    flash = Simulator().flash
    store = power_on(flash)
    store.save(b"one")
    flash.stm32.error_flags, erases = 0xF2, flash.erases
    assert store.save(b"two") and (power_on(flash).load(), flash.erases) == (b"two", erases)


def test_the_simulator_refuses_a_word_while_interrupts_are_on():
    flash = Simulator().flash
    power_on(flash).save(b"one")
    for register, word in (4, 0x45670123), (4, 0xCDEF89AB), (16, 0x201):
        flash.stm32[0x40023C00 + register] = word
    with pytest.raises(FlashFault, match="interrupts"):
        flash.stm32[0x08013FFC] = 0


def test_the_docs_pins_for_a_xiao_are_ones_that_it_has():
    page = (ROOT / "docs" / "wiring.md").read_text("utf-8")
    text = page.partition("XIAO")[2].split("```")[1].removeprefix("toml")
    config = parse_config(text, board_named("esp32-c3"))
    assert {config["tx"], config["rx"]} <= set(range(2, 11))
