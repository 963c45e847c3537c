"""Tasks and the queues that carry signals to them."""

from collections import deque

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_TASKS = const(16)  # a message has four bits for its task
_PRIORITIES = const(3)
_QUEUE_SIZE = const(32)
# Input may fill only half a queue, which leaves the rest for the tasks' own signals.
_INPUT_LIMIT = const(16)


def _no_such_task(signal: int, value: int) -> None:
    raise ValueError("signal %d was sent to a task that was never added" % signal)


class Kernel:
    """Runs one handler at a time, each to completion, the highest priority first.

    A message is packed into one small integer, value << 12 | task << 8 | signal,
    so that posting allocates nothing. Signals are 1 to 255, values within ±2^17.
    """

    # If set, it is called with (task, signal, value) before each dispatch. See trace.py.
    trace: "Callable[[int, int, int], None] | None" = None

    def __init__(self) -> None:
        self._queues: list[deque[int]] = [deque((), _QUEUE_SIZE) for _ in range(_PRIORITIES)]
        self._capacity = _QUEUE_SIZE
        self._queue_index = [0] * _TASKS
        self._handlers: list[Callable[[int, int], None]] = [_no_such_task] * _TASKS
        self.fullest = 0
        self.dropped_input = 0

    def add_task(self, task: int, priority: int, handler: "Callable[[int, int], None]") -> None:
        """Send the messages of `task` to `handler(signal, value)`. Priority 2 is the highest."""
        self.check(task, 1)
        if not 0 <= priority < _PRIORITIES:
            raise ValueError("priority %d is not 0 to 2" % priority)
        self._queue_index[task] = _PRIORITIES - 1 - priority
        self._handlers[task] = handler

    def check(self, task: int, signal: int) -> None:
        """Refuse what would not fit a message, and so would reach someone else."""
        if not 0 <= task < _TASKS:
            raise ValueError("task %d is not 0 to %d" % (task, _TASKS - 1))
        if not 0 < signal < 256:
            raise ValueError("signal %d is not 1 to 255" % signal)

    def post(self, task: int, signal: int, value: int = 0) -> None:
        """Queue a message. It is never lost."""
        if not (0 <= task < _TASKS and 0 < signal < 256):  # spares each press a call
            self.check(task, signal)
        queue = self._queues[self._queue_index[task]]
        queue.append(value << 12 | task << 8 | signal)
        if len(queue) > self.fullest:
            self.fullest += 1
            if self.fullest == self._capacity:
                self._grow()

    def post_input(self, task: int, signal: int, value: int) -> None:
        """Queue a message from outside, or drop and count it when the queue is flooded."""
        if 0 <= task < _TASKS and len(self._queues[self._queue_index[task]]) < _INPUT_LIMIT:
            self.post(task, signal, value)
        else:
            self.check(task, signal)
            self.dropped_input += 1

    def discard(self, task: int, signal: int = 0) -> bool:
        """Remove the task's queued messages with this signal, or all. Return whether any were."""
        self.check(task, signal or 1)
        queue = self._queues[self._queue_index[task]]
        if not queue:
            return False
        mask = 0xFFF if signal else 0xF00
        count = len(queue)
        for _ in range(count):
            message = queue.popleft()
            if message & mask != task << 8 | signal:
                queue.append(message)
        return len(queue) < count

    def has_messages(self) -> bool:
        return any(self._queues)

    def run(self) -> bool:
        """Dispatch until nothing is queued. Return whether anything was."""
        dispatched = False
        while True:
            for queue in self._queues:
                if queue:
                    break
            else:
                return dispatched
            message = queue.popleft()
            if self.trace:
                self.trace(message >> 8 & 15, message & 255, message >> 12)
            self._handlers[message >> 8 & 15](message & 255, message >> 12)
            dispatched = True

    def list_tasks(self) -> "list[tuple[int, int]]":
        """For a debugger: each with its priority."""
        added = [task for task in range(_TASKS) if self._handlers[task] is not _no_such_task]
        return [(task, _PRIORITIES - 1 - self._queue_index[task]) for task in added]

    def list_messages(self) -> "list[tuple[int, int, int]]":
        """For a debugger: the task, signal and value of each that waits, the next one first."""
        found = []
        for queue in self._queues:
            for _ in range(len(queue)):  # the deque of MicroPython 1.22 cannot be looked into
                message = queue.popleft()
                queue.append(message)
                found.append((message >> 8 & 15, message & 255, message >> 12))
        return found

    def _grow(self) -> None:
        # Few programs get here. For those that do, allocating beats losing a signal.
        self._capacity *= 2
        for index, queue in enumerate(self._queues):
            self._queues[index] = deque((), self._capacity)
            while queue:
                self._queues[index].append(queue.popleft())
