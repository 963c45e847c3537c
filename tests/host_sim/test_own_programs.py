"""`--main`: what beginners write, on CPython and on real MicroPython."""

import json

import pytest

from host_sim.front_ends.options import default_flash_folder
from tests.support.programs import write_program

LED = "from machine import *\nimport time, utime\nled = Pin('LED', Pin.OUT)\n"
BLINKERS = {
    "sleeping": "while True:\n    utime.sleep(0.5)\n    led.toggle()",
    "watching the ticks": """
due = 500
while True:
    if time.ticks_diff(time.ticks_ms(), due) >= 0:
        due += 500
        led.toggle()""",
    "a timer and an empty loop": """
Timer(period=500, callback=lambda timer: led.toggle())
while True: pass""",
    "a timer and no loop": "Timer().init(freq=2, callback=lambda timer: led.toggle())",
    "catching everything": """
while True:
    try:
        while True:
            time.sleep_ms(500)
            led.value(not led.value())
    except:
        print("caught")""",
    "sleeping for no time": """
Timer(period=500, callback=lambda timer: led.toggle())
for _ in range(1 << 29):
    time.sleep(0)""",
}


@pytest.mark.parametrize("way", BLINKERS)
def test_an_led_blinks_however_the_program_waits(run, way):
    script = "wait 490; state; wait 20; state; wait 500; state; reboot; wait 510; state"
    said, states = run(LED + BLINKERS[way], script)
    assert (said, [state["led"] for state in states]) == ("", [False, True, False, True])


def test_a_busy_wait_on_a_pin_sees_the_button(run):
    source = "button = Pin(10, Pin.IN, Pin.PULL_UP)\nwhile button.value():\n    pass\nled.on()"
    _, (before, after) = run(LED + source, "wait 100; state; tap left; state")
    assert (before["led"], before["program"], before["screen"]) == (False, "running", None)
    assert (after["led"], after["program"]) == (True, "ended")


def test_a_handler_may_sleep_and_its_error_does_not_end_the_program(run):
    source = """
def pressed(pin):
    time.sleep_ms(20)
    print("pressed", time.ticks_ms(), sep=" at ", end=".\\n")
    1 / 0
Pin(10, Pin.IN, Pin.PULL_UP).irq(pressed, Pin.IRQ_FALLING)
time.sleep(1)
led.on()"""
    said, (state,) = run(LED + source, "wait 100; tap left; wait 830; state")
    assert said.startswith("pressed at 120.\nTraceback") and "ZeroDivisionError" in said
    assert state["led"]


def test_modules_beside_it_are_found_and_start_afresh_at_each_boot(run):
    source = "import count, chip\nfrom parts import wheel\ncount.n += 1\n"
    source += "print(count.n, chip.NAME, wheel.SIZE)"
    modules = {"count": "n = 0", "lib__chip": "NAME = 'chip'", "parts__wheel": "SIZE = 3"}
    assert run(source, "reboot", **modules)[0] == "1 chip 3\n" * 2


def test_a_traceback_names_the_programs_own_files_and_lines(run):
    helper = "from machine import Pin\n\ndef make():\n    Pin(99)"
    said, (state,) = run("import helper\nhelper.make()", "state", helper=helper)
    assert 'main.py", line 2' in said and 'helper.py", line 4' in said
    assert said.endswith("ValueError: invalid pin\n") and "host_sim" not in said
    assert state["program"] == "crashed"


def test_a_program_that_resets_itself_does_not_shorten_a_wait(run):
    said, _ = run(LED + "print('up')\ntime.sleep_ms(90)\nreset()", "wait 450")
    assert said == "up\n" * 5


def test_a_program_that_only_uses_the_bus_lets_the_script_go_on(run):
    source = "bus = I2C(0)\nwhile True:\n    bus.writeto(0x3C, bytes(30))"
    assert run(LED + source, "wait 50; state")[1][0]["time_ms"] == 300


def test_one_seed_gives_the_same_numbers_on_both_interpreters(run):
    source = "import urandom\nprint([urandom.randint(1, 6) for _ in range(12)])"
    assert (
        run(source, "seed 3")[0]
        == "[2, 5, 3, 4, 3, 4, 3, 4, 5, 6, 6, 2]\n"
        != run(source, "seed 4")[0]
    )


def test_the_adc_reads_what_the_script_sets_in_12_bits(run):
    source = "knob = ADC(Pin(26))\nwhile True:\n    time.sleep_ms(10)\n"
    source += "    print(knob.read_u16(), ADC(0).read_u16())"
    said, _ = run(LED + source, "wait 15; analog GP26 40000; wait 10; analog 26 65535; wait 10")
    assert said == "0 0\n40009 40009\n65535 65535\n"


def test_the_time_is_in_whole_seconds_from_the_date_a_board_wakes_with(run):
    source = "import time\ntime.sleep(61.5)\nprint(time.time(), time.localtime())"
    assert run(source, "wait 62000")[0] == "1609459261 (2021, 1, 1, 0, 1, 1, 4, 1)\n"


@pytest.mark.parametrize(
    "line, error, modelled",
    [
        ("import dht", "ImportError: the module 'dht' is not modelled", False),
        ("from machine import I2S", "ImportError: can't import name I2S: machine.I2S is", False),
        ("import os; os.mkdir('a')", "AttributeError: os.mkdir is not modelled", False),
        ("import numpy", "ImportError: no module named 'numpy'", True),
        ("from machine import Servo", "ImportError: can't import name Servo", True),
        ("import time; time.monotonic()", "AttributeError: 'time' has no attribute", True),
    ],
)
def test_what_is_not_modelled_is_told_from_what_a_board_lacks(run, line, error, modelled):
    said, _ = run(f"import machine\nprint(hasattr(machine, 'I2S'))\n{line}", "state")
    assert said.startswith("False\n") and error in said
    assert ("not modelled" not in said) == modelled


@pytest.mark.parametrize(
    "source, status, message",
    [
        ("print('done')", 0, "done\n"),
        ("import sys\nsys.exit()\nprint('not this')", 0, ""),
        ("x = 1\nx.y", 1, 'main.py", line 2'),
        ("x = 1\nmatch x:\n    case 1: pass", 1, "SyntaxError: MicroPython refuses this"),
        ("@micropython.native\ndef f(): print(1)\nf()", 0, "1\n"),
        ("\ufeffprint(1)\r\nprint(2)\r\n", 0, "1\n2\n"),
        ("from machine import Pin\nfor _ in range(1 << 29): Pin(25, Pin.OUT).toggle()", 0, ""),
        ("x = 1\nif x\n", 1, 'main.py", line 2'),
        ("import machine\nmachine.Timer(period=5, callback=lambda: 0)", 1, "TypeError"),
    ],
)
def test_the_exit_status_says_whether_it_raised(command, source, status, message):
    got, output, errors = command(source, "wait 10; state")
    assert (got, json.loads(output)["time_ms"]) == (status, 10)
    assert message in errors if status else errors == message


@pytest.mark.parametrize("step", ["start kit", "pieces TI", "stack xxxx.xxxxx"])
def test_a_step_of_tetris_is_refused_before_any_other_runs(command, step):
    status, output, errors = command("pass", f"state; {step}")
    assert (status, output) == (2, "") and "line 2" in errors and "a step of Tetris" in errors


@pytest.mark.parametrize(
    "step, message",
    [
        ("analog 5 100", "5 has no ADC; choose from GP26"),
        ("analog 26 70000", "from 0 to 65535"),
        ("analog 26", "a pin and a reading"),
        ("file a.txt 3", "contents in hex"),
        ("wait 1; file a.txt 31", "belong at the top"),
    ],
)
def test_a_bad_step_is_named(command, step, message):
    status, _, errors = command("pass", step)
    assert status == 2 and message in errors


def test_a_main_that_starts_the_game_takes_its_steps(command):
    status, output, _ = command("from firmware.start import start\nstart()", "start kit; state")
    assert (status, json.loads(output)["status"]) == (0, "GAME_ON")


@pytest.mark.parametrize("name, message", [("none.py", "cannot read"), (".", "is a folder")])
def test_a_main_that_is_no_file_is_named(tetris, tmp_path, name, message):
    status, _, errors = tetris("run", "-", "--main", tmp_path / name)
    assert status == 2 and message in errors


def test_each_program_has_a_flash_folder_of_its_own(tmp_path):
    mains = (None, tmp_path / "a" / "main.py", tmp_path / "b" / "main.py")
    assert len({default_flash_folder(main) for main in mains}) == 3


def test_a_program_on_the_kernel_runs_in_a_handheld(make_handheld, tmp_path):
    source = """
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
kernel = Kernel(); timers = Timers(kernel)
kernel.add_task(1, 1, lambda signal, value: led.toggle())
timers.set(1, 1, 500, 500)
while True:
    timers.post_due(); kernel.run(); time.sleep_ms(1)"""
    handheld = make_handheld(main=write_program(tmp_path, LED + source))
    assert [handheld.wait(400).led for _ in range(3)] == [False, True, False]
    assert handheld.app is None


@pytest.mark.parametrize("module", ["typing", "enum", "dataclasses", "host_sim.hardware.clock"])
def test_the_simulator_refuses_modules_that_a_board_lacks(handheld, module):
    with pytest.raises(ImportError):
        handheld.simulator.loader.load(module)
