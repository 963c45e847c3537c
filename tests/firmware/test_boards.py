"""Each profile plays, against stand-ins that accept and refuse what its port does."""

import re

import pytest

from host_sim.hardware.boards import BOARD_NAMES, BOARDS, board_called
from host_sim.simulator import Simulator
from scripts.wiring_diagram import wiring_diagrams
from tests.conftest import ROOT
from tests.support.games import scored


def machine_of(board, version=(1, 29)):
    simulator = Simulator(board, version=version)
    simulator.power_on()
    return simulator.board_modules["machine"]


@pytest.mark.parametrize(
    "board, version",
    [(name, (1, 29)) for name in BOARD_NAMES]
    + [(board.name, (1, 25)) for board in BOARDS if board.port == "stm32"],  # with pyb.Timer
    ids=str,
)
def test_a_whole_game(make_handheld, board, version):
    handheld = make_handheld(board=board, version=version)
    if "STM32F4" in handheld.simulator.board.machine:  # its first boot erases flash, silently
        handheld.to_menu().do("reboot")
    assert handheld.wait(10).buzzer_hz == 2000
    assert handheld.circuit.wire("buzzer").pwm_duty == pytest.approx(32768, rel=0.05)
    scored(handheld.to_menu()).tap("left right rotate").top_out().wait(9000)
    assert handheld.screen == "game_over" and handheld.circuit.buzzer_pin_is_low()
    assert handheld.panel.pixels() == handheld.canvas_pixels()
    assert (handheld.do("reboot").charts["kit"], handheld.console) == ([10], "")


def test_boot_py_keeps_the_pc_from_mounting_the_filesystem(make_handheld):
    assert make_handheld(board="pyboard").simulator.board_modules["pyb"].usb_modes == ["VCP"]


@pytest.mark.parametrize(
    "board, call, error",
    [
        ("pico", lambda m: m.Pin(30), ValueError),
        ("pico", lambda m: m.Pin("X1"), ValueError),
        ("pico", lambda m: m.I2C(1, scl=m.Pin(5), sda=m.Pin(4)), ValueError),
        ("pico", lambda m: m.I2C(0, scl=m.Pin(4), sda=m.Pin(5)), ValueError),
        ("pico", lambda m: m.PWM(m.Pin(15)).freq(0), ValueError),
        ("pico", lambda m: m.PWM(m.Pin(15)).freq(440.0), TypeError),
        ("pico", lambda m: m.ADC(m.Pin(15)), ValueError),
        ("pico", lambda m: m.Timer(0), ValueError),
        ("pico", lambda m: m.Timer(period=0.5), TypeError),
        ("pyboard", lambda m: m.Pin("LED"), ValueError),
        ("pyboard", lambda m: m.Pin("LED_RED").toggle(), AttributeError),
        ("pyboard", lambda m: m.Pin(4), ValueError),
        ("pyboard", lambda m: m.I2C(1, scl=m.Pin("X9"), sda=m.Pin("X10")), ValueError),
        ("pyboard", lambda m: m.PWM(m.Pin("Y11")).freq(0), ValueError),
        ("pyboard", lambda m: m.SPI(1).write(b""), OSError),
        ("esp32", lambda m: m.SPI(1).write(b""), ValueError),
        ("esp32", lambda m: m.SPI(0), ValueError),
        ("esp32", lambda m: m.Pin(4).irq(print, hard=True), TypeError),
        ("esp32", lambda m: m.Pin("GP4"), ValueError),
        ("esp32", lambda m: m.Pin(24), ValueError),
        ("esp32", lambda m: m.Pin(34, m.Pin.OUT), ValueError),
        ("esp32", lambda m: m.Pin(10, m.Pin.IN), RuntimeError),
        ("esp32", lambda m: m.PWM(m.Pin(26)).freq(0), ValueError),
        ("esp32", lambda m: m.PWM(m.Pin(26)).duty_u16(65536), ValueError),
        ("esp32", lambda m: m.ADC(m.Pin(21)), ValueError),
        ("esp32-c3", lambda m: m.I2C(1), ValueError),
        ("esp32-c3", lambda m: m.SPI(2), ValueError),
        ("blackpill", lambda m: [m.Pin(name).irq(print) for name in ("A1", "B1")], OSError),
    ],
)
def test_the_stand_ins_refuse(board, call, error):
    with pytest.raises(error):
        call(machine_of(board))


@pytest.mark.parametrize("board, errno", [("pico", 5), ("pyboard", 19), ("esp32", 19)])
def test_no_answer_at_an_address(board, errno):
    with pytest.raises(OSError) as raised:
        machine_of(board).I2C(int(board != "pico")).writeto(0x3D, b"\0")
    assert raised.value.errno == errno


@pytest.mark.parametrize(
    "board, name, lit_by",
    [("pico", 25, 1), ("pyboard", "LED_GREEN", 1), ("blackpill", "LED_BLUE", 0)],
)
def test_each_board_has_its_own_led(board, name, lit_by):
    pin = machine_of(board).Pin
    assert pin.circuit.led_brightness() == 0
    for level in (0, 1):
        pin(name, pin.OUT, value=level)
        assert pin.circuit.led_brightness() == 65535 * (level == lit_by)


def test_stm32_has_pwm_only_from_1_28():
    assert [hasattr(machine_of("pyboard", (1, minor)), "PWM") for minor in (27, 28)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("board, micros", [("pico", 2277), ("pyboard", 2711)])
def test_a_transfer_takes_virtual_time(board, micros):
    machine = machine_of(board)
    machine.Pin.circuit.clock.director = iter(())
    machine.I2C(int(board != "pico")).writeto(0x3C, bytes(100))
    assert machine.Pin.circuit.clock.now_us == micros


@pytest.mark.parametrize(
    "machine, name",
    [
        *((board.machine, board.name) for board in BOARDS),
        ("Raspberry Pi Pico2 with RP2350-RISCV", "pico2"),
        ("Waveshare RP2040-Zero with RP2040", "rp2040"),
        ("Pimoroni Pico LiPo 4MB with RP2040", "rp2040"),
        ("WeAct Studio RP2350B Core with RP2350", "rp2350"),
        ("NUCLEO-F446RE with STM32F446xx", None),
        ("ESP module with ESP8266", None),
        ("Generic ESP32 module with SPIRAM with ESP32", "esp32"),
        ("TinyPICO with ESP32-PICO-D4", "esp32"),
        ("ESP32C3 module with ESP32C3", "esp32-c3"),
        ("LOLIN_C3_MINI with ESP32-C3FH4", "esp32-c3"),
        ("Arduino Nano ESP32 with ESP32S3", "esp32-s3"),
        ("Generic ESP32S2 module with ESP32S2", None),
        ("ESP32C6 module with ESP32-C6", None),
    ],
)
def test_a_board_is_known_by_its_own_name(machine, name):
    assert getattr(board_called(machine), "name", None) == name


def wiring_on(machine):
    simulator = Simulator()
    simulator.power_on()
    simulator.flash.remove("config.json")
    simulator.board_modules["os"].uname().machine = machine
    return simulator.loader.load("firmware.boards.wiring").load_wiring()


@pytest.mark.parametrize("board", BOARDS[:6], ids=lambda board: board.name)
def test_every_rp2_board_has_the_pins_that_release_1_0_gave_it(board):
    wiring = wiring_on(board.machine)
    roles = ("scl", "sda", "left", "right", "rotate", "buzzer")
    assert [wiring[role] for role in roles] == [5, 4, 10, 11, 12, 15]


@pytest.mark.parametrize(
    "machine", ["NUCLEO-F446RE with STM32F446xx", "ESP32C6 module with ESP32C6", "Teensy 4.0"]
)
def test_an_unknown_board_is_told_so_and_gets_nobodys_pins(machine):
    with pytest.raises(ValueError, match=f"no profile suits {machine}"):
        wiring_on(machine)


def test_the_docs_show_each_wiring_as_the_profiles_have_it():
    page = (ROOT / "docs" / "wiring.md").read_text("utf-8")
    shown, diagrams = re.findall(r"images/(wiring-.*?\.svg)", page), wiring_diagrams()
    assert len(shown) >= 7
    for name in shown:
        assert (ROOT / "docs" / "images" / name).read_text("utf-8") == diagrams[name]
