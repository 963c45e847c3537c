"""Attaches the kernel's trace to a simulated board. It runs on MicroPython too."""

import sys

from host_sim.simulator import Simulator
from host_sim.stand_ins.timing import TICKS_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_GAME_SIGNALS = ("firmware.gui.signals", "firmware.game.signals", "firmware.ui.signals")


class Dispatch:
    """One message as its task gets it. What has no name goes by its number."""

    def __init__(self, task: str, signal: str, value: int, sender: str, line: str) -> None:
        self.task = task
        self.signal = signal
        self.value = value
        self.sender = sender  # a task, "timer" or "outside"
        self.line = line


class _ModuleNames:
    """For MicroPython, which cannot parse source: the names in the firmware's signal modules."""

    def __init__(self, simulator: Simulator, modules: "list[Any]") -> None:
        self._tasks, self._signals = simulator.loader.load("firmware.kernel.trace").names_in(
            modules
        )

    def task(self, task: int) -> str:
        return str(self._tasks.get(task, task))

    def signal(self, task: int, signal: int) -> str:
        return str(self._signals.get(signal, signal))


def _names(simulator: Simulator) -> "Any":
    modules = []
    for name in _GAME_SIGNALS[:1] if simulator.main else _GAME_SIGNALS:
        try:
            modules.append(simulator.loader.load(name))
        except ImportError:  # a build holds only what its program uses
            pass
    if sys.implementation.name == "micropython":
        return _ModuleNames(simulator, modules)
    from host_sim.scripting.signal_names import SignalNames

    return SignalNames(simulator.loader.modules, [] if simulator.main else modules)


def _ticks_of(simulator: Simulator) -> "Callable[[], int]":
    """Not the board's own `ticks_ms`: in a busy loop that takes time, and a trace must not."""
    return lambda: simulator.clock.now_us // 1000 + simulator.first_tick_ms & TICKS_MASK


def trace_to(simulator: Simulator, write: "Callable[[str], object]") -> None:
    """Report every dispatch as a line without the sender, from the next boot on."""

    def attach() -> None:
        load, names = simulator.loader.load, _names(simulator)
        line, ticks_ms = load("firmware.kernel.trace").line, _ticks_of(simulator)

        def report(task: int, signal: int, value: int) -> None:
            write(line(ticks_ms(), names.task(task), names.signal(task, signal), value))

        load("firmware.kernel.kernel").Kernel.trace = staticmethod(report)

    simulator.before_boot.append(attach)


def watch(
    simulator: Simulator,
    take: "Callable[[Dispatch], object]",
    names_of: "Callable[[Simulator], Any] | None" = None,
) -> None:
    """Report every dispatch with its sender, from the next boot on. Call it after `trace_to`."""

    def attach() -> None:
        trace, names = simulator.loader.load("firmware.kernel.trace"), _names(simulator)
        names = names_of(simulator) if names_of else names
        others, ticks_ms = trace.sender_names(), _ticks_of(simulator)

        def report(task: int, signal: int, value: int, sender: int) -> None:
            receiver, name = names.task(task), names.signal(task, signal)
            source = others.get(sender) or names.task(sender)
            line = trace.line(ticks_ms(), receiver, name, value, source)
            take(Dispatch(receiver, name, value, source, line))

        # replay.py looks there, to post in the name of a task.
        simulator.loader.load("firmware.kernel.kernel").Kernel.senders = trace.Senders(report)

    simulator.before_boot.append(attach)
