"""What the Inside panel shows."""

from host_sim.front_ends.browser.kernel_watch import KernelWatch
from host_sim.front_ends.browser.names import Names
from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from host_sim.front_ends.browser.kernel_watch import Message, Sender

_MOST_SIGNALS = 100  # in one report


class Inside:
    """While it is closed, nothing of it is attached to the firmware."""

    def __init__(
        self, simulator: Simulator, probe: Probe, source: str, before_signal: "Callable[[], None]"
    ) -> None:
        """It reads the program's files itself, and has no need of `source`."""
        self.is_open = self.hides_sound = False
        self._simulator = simulator
        self._probe = probe
        self._before_signal = before_signal
        self._passed: list[list[object]] = []
        self._taken: list[Message] = []  # has left its queue, and is not yet delivered
        simulator.before_boot.append(self._attach)

    def set_open(self, is_open: bool) -> None:
        if is_open != self.is_open:
            self.is_open, self._passed = is_open, []
            if not hasattr(self._simulator, "loader"):
                return  # it is not on yet, and power-on will attach it
            if is_open:
                self._attach()
            else:
                self._watch.stop()

    def report(self) -> "dict[str, Any]":
        app = self._probe.app()
        gui = self._simulator.own and self._simulator.own.gui()
        passed, self._passed = self._passed[-_MOST_SIGNALS:], []
        return {
            "time": self._now_ms(),
            "screen": self._probe.screen() if app else gui and gui.navigator.name,
            "phase": self._names.phase(app.manager.state.phase) if app else None,
            "tasks": self._tasks(),
            "signals": passed,
        }

    def _attach(self) -> None:
        if self.is_open:
            self._names = Names(self._simulator)
            self._watch = KernelWatch(self._simulator, self._dispatching)
            if self._probe.app():
                self._watch.use(self._probe.app().kernel, self._probe.app().timers)

    def _dispatching(self, message: "Message", sender: "Sender") -> None:
        names, (task, signal, value) = self._names, message
        self._taken = [message]
        self._simulator.clock.spin()  # a task may post to itself for ever
        if not self._is_hidden(task):
            self._before_signal()
        self._taken = []
        if self._is_hidden(task):
            return
        source = sender if isinstance(sender, str) else names.task(sender)
        self._passed.append([self._now_ms(), source, names.task(task), names.signal(signal), value])

    def _is_hidden(self, task: int) -> bool:
        return self.hides_sound and self._names.task(task) == "sound"

    def _tasks(self) -> "list[dict[str, Any]]":
        names, ticks_diff = self._names, self._simulator.board_modules["time"].ticks_diff
        queued, timers = self._taken + self._watch.queued(), self._watch.timers()
        return [
            {
                "name": names.task(task),
                "priority": priority,
                "queue": [names.signal(signal) for owner, signal, _ in queued if owner == task],
                "timers": [
                    [names.signal(signal), max(ticks_diff(due, self._now_ms()), 0), period]
                    for owner, signal, due, period in timers
                    if owner == task
                ],
            }
            for task, priority in self._watch.tasks()
        ]

    def _now_ms(self) -> int:
        return self._simulator.clock.now_us // 1000
