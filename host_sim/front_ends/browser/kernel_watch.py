"""Attaches to a kernel that is running already, as a debugger would."""

from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Message = tuple[int, int, int]  # task, signal, value
    Sender = int | str  # a task, "timer" or "outside"


class KernelWatch:
    """Calls `before_dispatch(message, sender)` until `stop`.

    The trace's `Senders` must be there from power-on, since tasks keep `post` as a bound method.
    Here a message's sender is whoever has run since the queues were last looked at.
    """

    def __init__(
        self, simulator: Simulator, before_dispatch: "Callable[[Message, Sender], None]"
    ) -> None:
        kernel_class = simulator.loader.load("firmware.kernel.kernel").Kernel
        self._before_dispatch = before_dispatch
        self._kernel: Any = None
        self._timers: Any = None
        self._running: Sender = "outside"
        self._queued: list[tuple[Message, Sender]] = []
        self._replaced: list[tuple[type, str, Any]] = []
        self._wrap(kernel_class, "run", self._run)
        self._wrap(kernel_class, "trace", self._trace)
        self._wrap(
            simulator.loader.load("firmware.kernel.timers").Timers, "post_due", self._post_due
        )

    def stop(self) -> None:
        while self._replaced:
            setattr(*self._replaced.pop())

    def tasks(self) -> "list[tuple[int, int]]":
        """Each with its priority. There are none until the loop has taken a step."""
        return list(self._kernel.list_tasks()) if self._kernel else []

    def queued(self) -> "list[Message]":
        return list(self._kernel.list_messages()) if self._kernel else []

    def timers(self) -> "list[tuple[int, int, int, int]]":
        """The task, the signal, the tick at which it is due, and the period."""
        return list(self._timers.list_timers()) if self._timers else []

    def use(self, kernel: object, timers: object) -> None:
        self._kernel, self._timers = kernel, timers

    def _wrap(self, owner: type, name: str, wrapper: "Any") -> None:
        plain = getattr(owner, name)
        self._replaced.append((owner, name, owner.__dict__[name]))
        setattr(owner, name, lambda *given: wrapper(plain, *given))

    def _run(self, run: "Any", kernel: object) -> "Any":
        self._kernel = kernel
        self._note_senders("outside", [])
        return run(kernel)

    def _post_due(self, post_due: "Any", timers: object) -> "Any":
        self._timers = timers
        self._note_senders("outside", [])
        result = post_due(timers)
        self._note_senders("timer", [])
        return result

    def _trace(self, _: object, kernel: object, task: int, signal: int, value: int) -> None:
        self._kernel = kernel
        self._note_senders(self._running, [(task, signal, value)])
        self._before_dispatch(*self._queued.pop(0))
        self._running = task

    def _note_senders(self, sender: "Sender", taken: "list[Message]") -> None:
        known, self._queued = self._queued, []
        for message in taken + self.queued():
            earlier = [each for each in known if each[0] == message]
            if earlier:
                known.remove(earlier[0])
            self._queued.append(earlier[0] if earlier else (message, sender))
