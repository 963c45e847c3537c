"""The loop, its sources and jobs, and a board that is stepped from outside."""

from types import SimpleNamespace

import pytest

from host_sim.hardware.oled_chip import OledChip
from host_sim.simulator import Simulator
from tests.support.programs import write_program


def powered_on(**options):
    simulator = Simulator(**options)
    simulator.console = lambda text: None
    simulator.power_on()
    return simulator


@pytest.fixture
def rig():
    simulator = powered_on()
    load = simulator.loader.load
    kernel = load("firmware.kernel.kernel").Kernel()
    timers = load("firmware.kernel.timers").Timers(kernel)
    done = []
    kernel.add_task(1, 0, lambda signal, value: done.append(signal))
    loop = load("firmware.system.loop").Loop(kernel, timers)
    return SimpleNamespace(
        clock=simulator.clock, kernel=kernel, timers=timers, loop=loop, done=done
    )


def test_a_step_says_when_the_next_is_due(rig):
    rig.timers.set(1, 7, 120)
    assert rig.loop.step() == 120
    rig.clock.now_us += 119_000
    assert (rig.loop.step(), rig.done) == (1, [])
    rig.clock.now_us += 1000
    assert (rig.loop.step(), rig.done) == (0, [7])
    rig.loop.sources.append(SimpleNamespace(poll=lambda: None, wait_ms=lambda: 30))
    assert rig.loop.step() == 30


def test_signals_come_first_then_drawing_then_each_job_in_its_order(rig):
    def job(name, pieces):
        def work():
            if rig.done.count(name) < pieces:
                rig.done.append(name)
            return rig.done.count(name) < pieces

        return work

    rig.loop.draw = job("draw", 2)
    rig.loop.jobs += [job("send", 2), job("save", 1)]
    rig.kernel.post(1, 7)
    while not rig.loop.step():
        pass
    assert rig.done == [7, "draw", "draw", "send", "send", "save"]


WAKERS = {
    "a source": """
class Sensor(Source):
    seen = False

    def wait_ms(self):
        return 0 if button.value() == 0 and not self.seen else super().wait_ms()

    def poll(self):
        if not self.wait_ms():
            self.seen = True
            kernel.post(1, 100)

loop.sources.append(Sensor())
""",
    "an interrupt that posts": "button.irq(lambda pin: kernel.post(1, 100), Pin.IRQ_FALLING)",
    "one that sets a timer": "button.irq(lambda pin: timers.set(1, 100, 0), Pin.IRQ_FALLING)",
}
RESTING_PROGRAM = """
import time
from machine import Pin
from firmware.kernel.kernel import Kernel
from firmware.kernel.source import Source
from firmware.kernel.timers import Timers
from firmware.system.loop import Loop
kernel = Kernel()
timers = Timers(kernel)
loop = Loop(kernel, timers)
kernel.add_task(1, 0, lambda signal, value: print(time.ticks_ms()))
button = Pin(10, Pin.IN, Pin.PULL_UP)
%s
loop.run()
"""


@pytest.mark.parametrize("waker", WAKERS)
def test_anything_can_wake_a_resting_loop(make_handheld, tmp_path, waker):
    handheld = make_handheld(main=str(write_program(tmp_path, RESTING_PROGRAM % WAKERS[waker])))
    pressed_at = handheld.wait(1030).now
    assert int(handheld.set("left", True).wait(500).console) - pressed_at <= 1


class SteppedBoard:
    """Nothing here can sleep: time passes only between two steps."""

    def __init__(self, **options):
        self.simulator = powered_on(seed=1, **options)
        self.simulator.board_modules["time"].sleep_ms = None
        self.start = self.simulator.loader.load("firmware.start")
        self.power = self.start.power_on()
        self.steps = 0

    def wait(self, duration_ms, hasty=False):
        clock = self.simulator.clock
        end_us = clock.now_us + duration_ms * 1000
        while clock.now_us < end_us:
            wait_ms = self.power.step()
            self.steps += 1
            clock.now_us = min(
                clock.now_us + (min(wait_ms, 1) if hasty else wait_ms) * 1000, end_us
            )
        return self

    def tap(self, button, hasty=False):
        for pressed in (True, False):
            self.simulator.circuit.set_button(button, pressed)
            self.wait(40, hasty)
        return self

    @property
    def screen(self):
        return "crash" if self.power.crashed else self.start.app.ui.navigator.name


@pytest.mark.parametrize("hasty", [False, True], ids=["when due", "every millisecond"])
def test_power_on_play_and_a_crash_can_all_be_stepped(hasty):
    panel = OledChip("ssd1306")
    panel.ready_us = 90_000
    board = SteppedBoard(panel=panel).wait(1500, hasty)
    assert (board.screen, panel.is_lit()) == ("menu", True)
    assert board.tap("rotate", hasty).tap("left", hasty).wait(1100, hasty).screen == "game"
    board.start.app.manager.block.shift = None
    assert board.tap("left", hasty).screen == "crash"
    assert board.wait(200, hasty).tap("left", hasty).screen == "crash"  # too soon to be meant
    assert board.wait(500, hasty).tap("left", hasty).wait(1000, hasty).screen == "menu"


def test_a_menu_that_nobody_touches_takes_four_steps_a_second():
    board = SteppedBoard().wait(3000)
    board.steps = 0
    assert board.wait(10_000).steps <= 41
