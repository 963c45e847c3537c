"""The figures that are measured on Unix MicroPython, with the built firmware.

tools/unix_port.py calls these functions there.
"""

import gc
import random
import time

from firmware.game.phases import PAUSE
from firmware.game.signals import TT_GAME_TIME_TICK
from firmware.gui.button_ids import ROTATE
from firmware.gui.signals import BUTTON_PRESSED, SCREEN_ENTRY, SCREEN_TIMEOUT
from host_sim.hardware.clock import UNTIL_IDLE
from tools.bench.rig import HALF_FULL, Rig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_gc: "Any" = gc  # these two have more in them than on CPython
_time: "Any" = time
_MOST_LINES = 1000
_MINUTE_US = 60_000_000
_PLAY = ("left", "rotate", "right", "right", "rotate", "left", "ccw", "soft", "hold", "hard")


def allocation(
    baseline: bool, rules: str = "kit", turns: int = 0, locked: bool = False
) -> "dict[str, int]":
    """Bytes allocated in 20 s of moving, turning, dropping, clearing, music and idling."""
    rig = Rig(baseline, draws=not baseline)  # the model of writevto allocates by itself
    result: dict[str, int] = {}
    micropython = __import__("micropython")
    stack = "xxx....xxx/xxx....xxx" + "/.xxxxxxxxx" * (rules == "dig")  # which must not end

    def director() -> "Iterator[int]":
        yield from rig.start(rules, "I", stack, turns=turns)
        dealer = rig.probe.app().manager.block.dealer
        dealer.upcoming = [1, 2, 3]  # another I first, in a list that a script has not stretched
        gc.collect()
        gc.disable()
        before = _gc.mem_alloc()
        if locked:
            micropython.heap_lock()
        for step in range(40):
            button = "hard" if step < 2 else _PLAY[step % len(_PLAY)]
            if step % 20 == 5:
                button = "right"  # spreads the pieces, so that the game lasts
            rig.circuit.set_button(button, True)
            yield 550 if step % 20 == 11 else 250  # long enough for the sign of hold and pause
            rig.circuit.set_button(button, False)
            yield 150
        yield 4000
        yield UNTIL_IDLE
        if locked:
            micropython.heap_unlock()
        allocated = _gc.mem_alloc() - before
        gc.enable()
        state = rig.probe.state()
        result.update(allocated=allocated, lines=state["lines"], on=state["status"] == "GAME_ON")

    rig.simulator.run(director())
    return result


def move_us(baseline: bool) -> float:
    """This PC's microseconds from a press to the end of its bus writes, which take none."""
    rig = Rig(baseline, draws=False)
    times = []

    def director() -> "Iterator[int]":
        yield from rig.start("kit", "T", HALF_FULL)
        app = rig.probe.app()
        app.ui.navigator.cancel(TT_GAME_TIME_TICK)
        for number in range(1001):
            button = "left" if number % 2 else "right"
            rig.circuit.clock.frozen = True
            began = _time.ticks_us()
            rig.circuit.set_button(button, True)
            while app.step():
                pass
            times.append(_time.ticks_diff(_time.ticks_us(), began))
            rig.circuit.clock.frozen = False
            rig.circuit.set_button(button, False)
            yield 60

    rig.simulator.run(director())
    return float(sorted(times)[len(times) // 2])


def demo_lines(baseline: bool, seed: int, most: int = _MOST_LINES) -> int:
    """How many lines the demo player clears under `kit` rules that stay at level 1."""
    rig = Rig(baseline, seed, draws=False)
    lines = [0]

    def director() -> "Iterator[int]":
        yield from rig.player.booted()
        rig.probe.find("RULE_SETS")[0].top_level = 1
        app = rig.probe.app()
        app.ui.navigator.show("standby")
        yield 100
        app.ui.navigator.cancel(SCREEN_TIMEOUT)  # it would switch the panel off
        while lines[0] <= app.manager.state.lines < most:  # they go back to 0 when it tops out
            lines[0] = app.manager.state.lines
            yield 100
        lines[0] = max(lines[0], app.manager.state.lines)

    rig.simulator.run(director())
    return min(lines[0], most)


_WRITING_SCREENS = ("clear_chart", "mode", "dial", "buttons", "name")


class Soak:
    """Spells of random presses alternate with Standby, its demo and its dark panel."""

    def __init__(self, baseline: bool) -> None:
        self.rig = Rig(baseline, draws=False)
        self.rig.simulator.seed = None
        self.first_bytes = self.last_bytes = 0
        self.occasions = 0
        random.seed(1)

    def direct(self, hours: int, minutes_each: int = 60) -> "Iterator[int]":
        rig = self.rig
        yield from rig.player.booted()
        rig.probe.app().kernel.trace = self._count_occasions
        yield from self._visit_every_screen()
        for hour in range(1, hours + 1):
            while rig.circuit.clock.now_us < hour * minutes_each * _MINUTE_US:
                for _ in range(random.randint(50, 1500)):
                    button = _PLAY[random.randint(0, 9)] if random.randint(0, 60) else "pause"
                    rig.circuit.set_button(button, not rig.circuit.is_pressed(button))
                    yield (5, 30, 60, 150, 400, 900)[random.randint(0, 5)]
                for button in _PLAY + ("pause",):
                    rig.circuit.set_button(button, False)
                yield random.randint(10_000, 500_000)
                if rig.simulator.flash.exists("crash.txt"):
                    raise RuntimeError("the firmware crashed in hour %d" % hour)
            yield from self._weigh()

    def _visit_every_screen(self) -> "Iterator[int]":
        """MicroPython keeps each name that it has ever met, so meet them all in the first hour."""
        names = "standby setting field_size help charts clear_chart game_over game pause controls"
        modern = self.rig.probe.find("RULE_NAMES").index("modern")
        for name in ["mode", "dial", "buttons", "name"] + names.split():
            self.rig.probe.app().ui.navigator.show(name, modern if name == "dial" else 0)
            yield 100

    def _weigh(self) -> "Iterator[int]":
        """Always in the same state: a new game with music, no saved one, and empty charts."""
        ui = self.rig.probe.app().ui
        ui.saves.set_paused_game(None)
        for name in ui.saves.charts:
            ui.saves.charts[name] = []
            ui.saves.initials.store(name, [])
        self.last_bytes = 1 << 29
        for _ in range(3):  # the least counts: a stale word on the C stack can keep garbage alive
            yield from self.rig.start("kit", music=1, silent=0, turns=0)
            yield 100
            for name in ("save_a.bin", "save_b.bin"):  # they lie on the simulator's heap
                self.rig.simulator.flash.put(name, b"")
            ui.tidy_heap()
            self.last_bytes = min(self.last_bytes, _gc.mem_alloc())
        self.first_bytes = self.first_bytes or self.last_bytes

    def _count_occasions(self, task: int, signal: int, value: int) -> None:
        """Those that may each write once: a game, a pause, a new view, a visit to some screens."""
        ui = self.rig.probe.app().ui
        if (signal, value, ui.navigator.name) == (BUTTON_PRESSED, ROTATE, "pause"):
            pause = ui.navigator.current
            self.occasions += pause.choices[pause.chosen] == b"VIEW"
        elif signal == SCREEN_ENTRY:
            new_game = ui.navigator.name == "game" and ui.game.manager.state.phase != PAUSE
            setting = ui.navigator.name == "setting" and ui.navigator.previous not in (
                "field_size",
                "help",
            )
            paused = ui.navigator.name == "pause" and ui.navigator.previous == "game"
            self.occasions += new_game or setting or paused or ui.navigator.name in _WRITING_SCREENS


def simulator_bytes() -> int:
    """The heap that is taken here before any firmware is loaded."""
    rig = Rig(False, draws=False)
    rig.simulator.power_on()
    gc.collect()
    return int(_gc.mem_alloc())


def soak(baseline: bool, hours: int, minutes_each: int = 60) -> "dict[str, int]":
    run = Soak(baseline)
    run.rig.simulator.run(run.direct(hours, minutes_each))
    return {
        "first": run.first_bytes,
        "last": run.last_bytes,
        "saves": run.rig.simulator.flash.writes,
        "occasions": run.occasions,
    }
