"""One clock, and any number of boards."""

import json
from types import SimpleNamespace

import pytest

from host_sim.scripting.script import parse_script
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.scripting.shared_clock import SharedClock
from host_sim.simulator import Simulator
from tests.support.portable.stepping import two_stepped_boards, two_stepped_games
from tests.support.programs import firmware_source, write_program
from tools.unix_port import call

PING = """
from machine import Pin
from time import sleep_ms, ticks_ms
out = Pin(0, Pin.OUT)
Pin(1, Pin.IN).irq(lambda pin: print("answer", ticks_ms()), Pin.IRQ_RISING)
while True:
    sleep_ms(100)
    out.toggle()
"""
PONG = """
from machine import Pin
from time import sleep_ms
out, heard = Pin(0, Pin.OUT), Pin(1, Pin.IN)
def answer(pin):
    sleep_ms(7)
    out.value(pin.value())
heard.irq(answer)
"""


def board_running(folder, source, said):
    simulator = Simulator(main=write_program(folder, source))
    simulator.console = said.append
    return simulator


def test_two_boards_talk_over_wires_until_one_is_pulled(tmp_path):
    said = []
    ping, pong = (board_running(tmp_path / str(len(s)), s, said) for s in (PING, PONG))
    ping.circuit.lines["GP0"].connect(pong.circuit.lines["GP1"])
    pong.circuit.lines["GP0"].connect(ping.circuit.lines["GP1"])

    def director():
        yield 450
        ping.circuit.lines["GP0"].disconnect()
        yield 1000

    SharedClock([ping, pong]).run(director())
    assert said == ["answer 107\n", "answer 307\n"]
    assert ping.clock.now_us == pong.clock.now_us == 1_450_000


def test_boards_that_are_due_together_run_in_the_order_of_the_list(tmp_path):
    said = []
    source = "import time\nwhile True:\n    time.sleep_ms(%d)\n    print('%s', end='')"
    boards = [
        board_running(tmp_path / name, source % (period, name), said)
        for name, period in (("a", 20), ("b", 10), ("c", 20))
    ]
    SharedClock(boards).run(iter([40]))
    assert "".join(said) == "babcbabc"


def test_a_game_beside_another_keeps_its_timing_to_the_microsecond():
    script = "wait 300\nstate\nstart modern\ntap left\nstate\n" + "tap hard\n" * 20
    steps = parse_script(script + "reboot\nwait 33\nstate")

    def states(run):
        simulator, seen = Simulator(), []  # with no seed, the pieces depend on the time
        player = ScriptPlayer(simulator, lambda _, state: seen.append((state, clock.now_us)))
        clock = simulator.clock
        run(simulator, player.play(steps))
        return seen

    other = Simulator()
    together = states(lambda one, director: SharedClock([one, other]).run(director))
    assert together == states(Simulator.run)
    assert together[-1][0]["charts"]["modern"] and not other.flash.writes


def test_one_board_reboots_while_the_other_goes_on(tmp_path):
    first, second = (board_running(tmp_path, PING, []) for _ in range(2))
    clock = SharedClock([first, second])
    clock.advance(500)
    second.clock.cut_power()
    clock.advance(30)
    clock.close()
    assert (first.clock.now_us, second.clock.now_us) == (530_000, 30_000)


@pytest.mark.parametrize("on_micropython", [False, True])
def test_a_stepped_program_runs_only_when_due_or_at_an_edge(request, on_micropython):
    if on_micropython:
        name = "tests.support.portable.stepping.two_stepped_boards"
        first, second = call(request.getfixturevalue("micropython"), firmware_source(), name)
    else:
        first, second = two_stepped_boards()
    assert first == {"steps": 8, "edges": [70, 100]}
    assert second["edges"] == [30, 60, 90, 0, 20, 50]


def test_two_games_are_stepped_alike_on_both_interpreters(micropython):
    script = "wait 1200;tap rotate;tap rotate;wait 1200;tap left;tap hard;tap pause;wait 3000;state"
    steps = parse_script((script + ";reboot;wait 1200;state").replace(";", "\n"))
    (paused, rebooted), other_screen = result = json.loads(json.dumps(two_stepped_games(steps)))
    assert paused["screen"] == "pause" and paused["stack"][-1] != ".........."
    assert rebooted["can_continue"] and other_screen == "menu"
    name = "tests.support.portable.stepping.two_stepped_games"
    assert call(micropython, firmware_source(), name, steps) == result


def test_a_step_that_always_has_work_does_not_hold_time_up():
    simulator = Simulator()
    clock = SharedClock(
        [simulator], lambda _: SimpleNamespace(step=iter([1] + [0] * 9999).__next__)
    )
    clock.advance(50)
    assert (clock.now_us, simulator.program) == (50_000, "running")


def test_a_step_that_raises_is_reported_and_time_goes_on():
    simulator, said = Simulator(), []
    simulator.console = said.append
    SharedClock([simulator], lambda _: SimpleNamespace(step=lambda: 1 / 0)).run(iter([50]))
    assert "ZeroDivisionError" in "".join(said)
    assert (simulator.clock.now_us, simulator.uncaught) == (50_000, 1)


def test_a_moved_module_has_its_old_name_on_micropython_too(micropython):
    assert call(micropython, {}, "tests.support.portable.stepping.import_by_old_names") == [
        True,
        41,
    ]
