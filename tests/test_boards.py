"""Each profile plays, against stand-ins that accept and refuse what its port does."""

import pytest

from host_sim.boards import BOARD_NAMES, BOARDS, board_called
from host_sim.simulator import Simulator
from tests.games import scored


def machine_of(board, version=(1, 29)):
    simulator = Simulator(board, version=version)
    simulator.power_on()
    return simulator.board_modules["machine"]


@pytest.mark.parametrize("version", [(1, 25), (1, 29)], ids=["pyb.Timer", "machine.PWM"])
@pytest.mark.parametrize("board", BOARD_NAMES)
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
        ("blackpill", lambda m: [m.Pin(name).irq(print) for name in ("A1", "B1")], OSError),
    ],
)
def test_the_stand_ins_refuse(board, call, error):
    with pytest.raises(error):
        call(machine_of(board))


@pytest.mark.parametrize("board, errno", [("pico", 5), ("pyboard", 19)])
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
    ],
)
def test_a_board_is_known_by_its_own_name(machine, name):
    assert getattr(board_called(machine), "name", None) == name
