"""Attaches to a kernel that is running already, and reads its tables as a debugger would."""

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
        self._kernels = simulator.loader.load("firmware.kernel.kernel")
        self._before_dispatch = before_dispatch
        self._kernel: Any = None
        self._timers: Any = None
        self._running: Sender = "outside"
        self._queued: list[tuple[Message, Sender]] = []
        self._replaced: list[tuple[type, str, Any]] = []
        self._wrap(self._kernels.Kernel, "run", self._run)
        self._wrap(self._kernels.Kernel, "trace", self._trace)
        self._wrap(
            simulator.loader.load("firmware.kernel.timers").Timers, "post_due", self._post_due
        )

    def stop(self) -> None:
        while self._replaced:
            setattr(*self._replaced.pop())

    def tasks(self) -> "list[tuple[int, int]]":
        """Each with its priority. There are none until the loop has taken a step."""
        kernel = self._kernel
        return [
            (task, len(kernel._queues) - 1 - kernel._queue_index[task])
            for task, handler in enumerate(kernel._handlers if kernel else ())
            if handler is not self._kernels._no_such_task
        ]

    def queued(self) -> "list[Message]":
        queues = self._kernel._queues if self._kernel else ()
        return [(each >> 8 & 15, each & 255, each >> 12) for queue in queues for each in queue]

    def timers(self) -> "list[tuple[int, int, int, int]]":
        """The task, the signal, the tick at which it is due, and the period."""
        timers = self._timers
        return [
            (key >> 8, key & 255, timers._due[slot], timers._periods[slot])
            for slot, key in enumerate(timers._keys if timers else ())
            if key
        ]

    def use(self, timers: "Any") -> None:
        self._timers, self._kernel = timers, timers._kernel

    def _wrap(self, owner: type, name: str, wrapper: "Any") -> None:
        plain = getattr(owner, name)
        self._replaced.append((owner, name, owner.__dict__[name]))
        setattr(owner, name, lambda *given: wrapper(plain, *given))

    def _run(self, run: "Any", kernel: object) -> "Any":
        self._kernel = kernel
        self._note_senders("outside", [])
        return run(kernel)

    def _post_due(self, post_due: "Any", timers: object) -> "Any":
        self.use(timers)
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
