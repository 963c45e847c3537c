"""What the simulator tells a student of a wrong call."""

import pytest

from host_sim.scripting.plain_names import PlainNames
from tests.support.programs import write_program

PROGRAM = """
import time
from firmware.gui.screen import Screen
from firmware.system.program import run_program
from firmware.system.storage import Storage
TASK_BALL, BEAT_MS, BOUNCE, LIVES = 1, 100, 100, 100
class Title(Screen):
    def press(self, button):
        print("screen")
def ball(signal, value):
    if signal == BOUNCE:
        time.sleep_ms(value)
    else:
        print("task")
async def waits(signal, value):
    pass
def set_up(kit):
    kit.kernel.add_task(TASK_BALL, 1, ball)
    CALL
    kit.add_screens(title=Title, over=Title).navigator.show("title")
run_program(set_up)
"""


@pytest.fixture
def board_with(simulate, tmp_path):
    def run(call):
        main = write_program(tmp_path, PROGRAM.replace("CALL", call))
        return simulate(main, may_crash=True).wait(300).tap("left")

    return run


@pytest.mark.parametrize(
    "call, words",
    [
        ("kit.add_screens(b=Title, a=Title).navigator.show('c')", "called c; there are: a, b"),
        ("kit.timers.set(TASK_BALL, BOUNCE, 0.5)", "whole number, not 0.5"),
        ("kit.timers.set(TASK_BALL, BOUNCE, 0, 1000 / 8)", "whole number, not 125.0"),
        ("kit.kernel.post(TASK_BALL, BOUNCE, 1.5)", "whole number, not 1.5"),
        ("kit.kernel.post(7, BOUNCE)", "BOUNCE was sent to a task that was never added: task 7"),
        ("kit.timers.set(7, BOUNCE, 200)", "task 7 needs add_task"),
        ("kit.send_buttons_to(7)", "task 7 needs add_task"),
        ("kit.kernel.add_task(2, 1, lambda signal: 0)", "takes (signal)"),
        ("kit.add_screens().sound.effect('C5:9')", "with tune('C5:9')"),
        ("kit.add_screens(); kit.kernel.add_task(4, 0, ball)", "task 4 was added twice"),
        ("kit.kernel.add_task(2, 1, None)", "None is not a function"),
        ("kit.kernel.add_task(2, 1, waits)", "waits has async"),
    ],
)
def test_a_wrong_call_is_named_with_its_line(board_with, call, words):
    said = board_with(call).console
    assert words in said and 'main.py", line 18' in said


def test_a_task_may_be_added_after_the_post(board_with):
    board = board_with("kit.kernel.post(7, 101); kit.kernel.add_task(7, 0, ball)")
    assert board.console == "task\nscreen\n"


@pytest.mark.parametrize("busy_ms, count", [(50, 0), (51, 1)])
def test_a_slow_handler_gets_one_warning(board_with, busy_ms, count):
    said = board_with(f"kit.kernel.post(1, BOUNCE, {busy_ms}); " * 2).console
    assert said.count("task ball has spent over 50 ms on BOUNCE") == count
    assert said.count('main.py", line 11') == count


def test_a_task_and_the_screens_both_hear_of_a_press(board_with):
    assert board_with("kit.send_buttons_to(TASK_BALL)").console.split()[:2] == ["task", "screen"]


def test_a_signal_is_not_named_after_another_constant_of_its_value(board_with):
    board = board_with(
        "Storage(kit, 'a').set('lives', LIVES); kit.timers.set(TASK_BALL, BOUNCE, BEAT_MS)"
    )
    assert "BOUNCE" in board.signals()
    assert PlainNames(board.simulator.loader).signal(100) == "BOUNCE"  # as on the page
