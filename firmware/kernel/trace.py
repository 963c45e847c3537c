"""Reports each dispatch by name. The game never loads this: you and the simulator do."""

from time import ticks_ms

from micropython import const

from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The senders that are no task.
TIMER = const(-1)
OUTSIDE = const(-2)  # buttons, and all other code that is no handler


def sender_names() -> "dict[int, str]":
    return {TIMER: "timer", OUTSIDE: "outside"}


def names_in(modules: "tuple[object, ...]") -> "tuple[dict[int, str], dict[int, str]]":
    """The tasks and the signals that these modules' constants name."""
    tasks = sender_names()
    signals = {}
    for module in modules:
        for name in dir(module):
            number = getattr(module, name)
            if type(number) is int and name.isupper() and name[0] != "_":
                if name.startswith("TASK_"):
                    tasks[number] = name[5:].lower()
                else:
                    signals[number] = name
    return tasks, signals


def line(now: object, task: object, signal: object, value: int, sender: object = None) -> str:
    text = "%7s %-6s %s" % (now, task, signal)
    if sender is not None:
        return "%s %d from %s" % (text, value, sender)
    return "%s %d" % (text, value) if value else text


def tracer(
    signal_modules: "tuple[object, ...]", write: "Callable[[str], object]" = print
) -> "Callable[[int, int, int], None]":
    """Return a hook for `Kernel.trace` that finds its names in the modules' constants."""
    tasks, signals = names_in(signal_modules)

    def report(task: int, signal: int, value: int) -> None:
        write(line(ticks_ms(), tasks.get(task, task), signals.get(signal, signal), value))

    return report


def follow(
    signal_modules: "tuple[object, ...]", write: "Callable[[str], object]" = print
) -> "Senders":
    """Like `tracer`, but for every kernel and with the sender, until the result's `stop()`."""
    tasks, signals = names_in(signal_modules)

    def report(task: int, signal: int, value: int, sender: int) -> None:
        receiver, name = tasks.get(task, task), signals.get(signal, signal)
        write(line(ticks_ms(), receiver, name, value, tasks.get(sender, sender)))

    return Senders(report)


class Senders:
    """Calls `report(task, signal, value, sender)` before each dispatch of any kernel.

    A message has no room for its sender. So this wraps the kernel's methods and keeps a list
    beside the queues, and a kernel that is not traced pays nothing.
    """

    def __init__(self, report: "Callable[[int, int, int, int], object]") -> None:
        self._report = report
        self._sender = OUTSIDE
        self._queued: list[tuple[Kernel, int, int, int]] = []  # kernel, task, signal, sender
        self._replaced: list[tuple[type, str, Any]] = []
        self._wrap(Kernel, "post", self._post)
        self._wrap(Kernel, "post_input", self._from_outside)
        self._wrap(Kernel, "run", self._from_outside)
        self._wrap(Kernel, "discard", self._discard)
        self._wrap(Kernel, "trace", self._dispatch)
        self._wrap(Timers, "post_due", self._from_timers)

    def stop(self) -> None:
        while self._replaced:
            setattr(*self._replaced.pop())

    def _wrap(self, owner: type, name: str, wrapper: "Any") -> None:
        plain = owner.__dict__[name]
        self._replaced.append((owner, name, plain))
        method = getattr(owner, name)
        if isinstance(plain, staticmethod):  # the usual way to set a hook on the class
            method = _without_self(method)
        setattr(owner, name, lambda *given, **named: wrapper(method, *given, **named))

    def _post(self, post: "Any", kernel: Kernel, task: int, signal: int, value: int = 0) -> None:
        post(kernel, task, signal, value)
        self._queued.append((kernel, task, signal, self._sender))

    def _discard(self, discard: "Any", kernel: Kernel, task: int, signal: int = 0) -> None:
        discard(kernel, task, signal)
        self._queued = [
            each for each in self._queued if each[:3] != (kernel, task, signal or each[2])
        ]

    def _dispatch(self, hook: "Any", kernel: Kernel, task: int, signal: int, value: int) -> None:
        sender = OUTSIDE
        for index, each in enumerate(self._queued):
            if each[:3] == (kernel, task, signal):
                sender = self._queued.pop(index)[3]
                break
        self._report(task, signal, value, sender)
        if hook:
            hook(kernel, task, signal, value)
        self._sender = task

    def _from_outside(self, method: "Any", *given: "Any", **named: "Any") -> "Any":
        return self._call_as(OUTSIDE, method, given, named)

    def _from_timers(self, method: "Any", *given: "Any", **named: "Any") -> "Any":
        return self._call_as(TIMER, method, given, named)

    def _call_as(self, sender: int, method: "Any", given: "Any", named: "Any") -> "Any":
        before, self._sender = self._sender, sender
        try:
            return method(*given, **named)
        finally:
            self._sender = before


def _without_self(function: "Any") -> "Any":
    return lambda _, *given: function(*given)
