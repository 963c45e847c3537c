"""What ordinary programs use of `machine` and its neighbours, on both interpreters."""

import pytest

HEAD = "import sys, time\nfrom machine import *\n"
# Each expression, and what the emulated Pico prints for it. test_emulator.py asks it again.
PICO_SET_UP = """
import framebuf, neopixel, os, uctypes
button = Pin(10, Pin.IN, Pin.PULL_UP)
pwm = PWM(Pin(15), freq=1000, duty_ns=250_000)
rtc = RTC()
rtc.datetime((2024, 2, 29, 3, 23, 59, 58, 0))
strip = neopixel.NeoPixel(Pin(7), 2)
strip[1] = (1, 2, 3)
picture = bytearray(2)
framebuf.FrameBuffer(picture, 2, 8, 0).blit((b"\\x01", 1, 8, 0), 1, 2)
memory = bytearray(b"\\x01\\x02\\x03\\xf4")
layout = {
    "word": 0 | uctypes.UINT16,
    "top": 3 | uctypes.BFUINT8 | 4 << uctypes.BF_POS | 4 << uctypes.BF_LEN,
    "bytes": (1 | uctypes.ARRAY, 2 | uctypes.UINT8),
}
fields = uctypes.struct(uctypes.addressof(memory), layout, uctypes.BIG_ENDIAN)
fields.top = 0x1A
def error_of(call, *arguments):
    try:
        call(*arguments)
    except Exception as error:
        return "%s: %s" % (type(error).__name__, error)
"""
ON_A_PICO = {
    "button, Pin(2, Pin.OUT)": "Pin(GPIO10, mode=IN, pull=PULL_UP) Pin(GPIO2, mode=OUT)",
    "Pin(15)": "Pin(GPIO15, mode=ALT, pull=PULL_DOWN, alt=PWM)",
    "pwm, pwm.duty_u16(), pwm.duty_ns()": "<PWM slice=7 channel=1 invert=0> 16384 250000",
    "ADC(26), rtc, Signal(button), button.irq()": "<ADC channel=0> <RTC> <Signal> <irq>",
    "Timer(period=50), Pin": "Timer(mode=PERIODIC, tick_hz=1000000, period=50000) <class 'Pin'>",
    "freq(), sys.platform, sys.implementation.name": "125000000 rp2 micropython",
    "time.localtime()[:5], rtc.datetime()[:4]": "(2024, 2, 29, 23, 59) (2024, 2, 29, 3)",
    "time.mktime((2020, 1, 1, 0, 0, 0, 0, 0))": "1577836800",
    "list(strip.buf), strip[1], list(picture)": "[0, 0, 0, 2, 1, 3] (1, 2, 3) [0, 4]",
    "fields.word, fields.bytes[1], memory[3], uctypes.sizeof(layout)": "258 3 164 4",
    "hex(os.stat('/')[0])": "0x4000",
    "error_of(open, 'none')": "OSError: [Errno 2] ENOENT",
    "error_of(os.listdir, 'none')": "OSError: [Errno 2] ENOENT",
    "error_of(Timer, 0)": "ValueError: Timer doesn't exist",
    "error_of(pwm.freq, 440.0)": "TypeError: can't convert float to int",
}
PICO_PROGRAM = HEAD + PICO_SET_UP + "".join(f"print({each})\n" for each in ON_A_PICO)


def test_values_reprs_and_errors_are_a_picos(run):
    assert run(PICO_PROGRAM, "wait 1")[0].splitlines() == list(ON_A_PICO.values())


def test_an_esp32_has_its_own_name_arguments_and_refusals(run):
    source = """
bus = I2C(scl=Pin(22), sda=Pin(21))
beeper = PWM(Pin(25), freq=440, duty=0)
beeper.duty(512)
print(sys.platform, bus.scan(), beeper.duty_u16(), beeper.duty(), Pin(4), gc.isenabled())
beeper.deinit()
beeper.freq(660)"""
    said, _ = run(HEAD + source, "wait 1", "esp32")
    assert said.startswith("esp32 [60] 32768 512 Pin(4) True\nTraceback")
    assert "RuntimeError: PWM is inactive" in said


@pytest.mark.parametrize(
    "board, timer, calls", [("esp32", 0, 600), ("pico", -1, 600), ("pyboard", -1, 1000)]
)
def test_a_timer_is_as_fine_as_its_ports(run, board, timer, calls):
    source = f"calls = []\nTimer({timer}).init(freq=600, callback=calls.append)\n"
    source += "time.sleep(1)\nprint(len(calls))"
    assert run(HEAD + source, "wait 1100", board)[0] == f"{calls}\n"


def test_a_pins_irq_object_tells_the_edge(run):
    source = """
def changed(pin):
    print(pin.irq().flags() == Pin.IRQ_FALLING, pin.irq().trigger())
Pin(10, Pin.IN, Pin.PULL_UP).irq(changed)"""
    assert run(HEAD + source, "wait 10; tap left")[0] == "True 12\nFalse 12\n"


def test_a_watchdog_resets_a_program_that_stops_feeding_it(run):
    source = """
print(reset_cause() == WDT_RESET)
dog = WDT(timeout=100)
for _ in range(5):
    time.sleep_ms(90)
    dog.feed()"""
    said, (before, after) = run(HEAD + source, "wait 540; state; wait 30; state")
    assert (said, before["time_ms"], after["time_ms"]) == ("False\nTrue\n", 540, 20)


def test_the_clock_runs_on_from_the_date_that_is_set(run):
    source = "RTC().datetime((2023, 12, 31, 0, 23, 59, 58, 0))\ntime.sleep(3)\n"
    source += "print(RTC().datetime(), time.localtime()[6:])"
    assert run(HEAD + source, "wait 3100")[0] == "(2024, 1, 1, 0, 0, 0, 1, 0) (0, 1)\n"


def test_neopixels_show_what_was_last_written(run):
    source = "import neopixel\nstrip = neopixel.NeoPixel(Pin(7), 2)\nstrip[1] = (1, 2, 3)\n"
    source += "strip.write()\nstrip.fill((9, 9, 9))"
    assert run(HEAD + source, "state")[1][0]["neopixels"] == [[0, 0, 0], [1, 2, 3]]


def test_uctypes_cannot_reach_the_pcs_memory(run):
    said, _ = run("import uctypes\nuctypes.bytearray_at(0xD0000000, 4)", "wait 1")
    assert "the memory at 0xd0000000 is not modelled" in said


def test_json_can_be_dumped_into_a_file(run):
    source = "import json\nwith open('best', 'w') as file:\n    json.dump({'best': [7]}, file)\n"
    assert run(source + "print(json.load(open('best')))", "wait 1")[0] == "{'best': [7]}\n"


def test_io_open_reaches_the_boards_files_and_not_the_pcs(run, tmp_path):
    (outside := tmp_path / "outside.txt").write_text("the PC's")
    source = "import io\nwith io.open('best', 'w') as file:\n    file.write('7')\n"
    said, _ = run(source + f"print(open('best').read())\nio.open({str(outside)!r})", "wait 1")
    assert said.startswith("7\n") and "ENOENT" in said


def test_a_pio_program_stops_nothing_until_it_is_to_run(run):
    source = "import rp2\n@rp2.asm_pio(set_init=rp2.PIO.OUT_LOW)\ndef blink():\n    set(pins, 1)\n"
    said, _ = run(source + "print('defined')\nrp2.StateMachine(0, blink)", "wait 1")
    assert said.startswith("defined\n") and "rp2.StateMachine is not modelled" in said


def test_a_programs_folders_can_be_listed(run):
    source = "import os, parts.wheel\nprint([entry[:2] for entry in os.ilistdir()][-1])\n"
    source += "print(os.listdir('parts'))\nopen('parts')"
    said, _ = run(source, "wait 1", parts__wheel="")
    assert said.startswith("('parts', 16384)\n['wheel.py']\n") and "EISDIR" in said


@pytest.mark.parametrize(
    "line, message",
    [
        ("import network", "the module 'network' is not modelled"),
        ("import usocket", "the module 'usocket' is not modelled"),
        ("import bme280", "sensors and other panels are not modelled"),
        ("I2C(0).readfrom(0x68, 1)", "address 0x68. The kit has only the OLED there"),
        ("Pin.ALT_SPI", "machine.Pin.ALT_SPI is not modelled"),
    ],
)
def test_what_stays_out_says_so(run, line, message):
    assert message in run(HEAD + line, "wait 1")[0]
