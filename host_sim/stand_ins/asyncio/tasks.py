"""Tasks, and the scheduler that takes them in turn."""

from host_sim.hardware.clock import NEVER, Clock
from host_sim.stand_ins.unmodelled import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

_PASSES_PER_TURN = 10  # on an RP2040, a change of task takes as long as ten short loops


class CancelledError(BaseException):
    pass


class Pause:
    """Awaiting it stops a task until `due_ms`, or until one of its `queues` is woken."""

    def __init__(
        self, scheduler: "Scheduler", queues: "Sequence[list[Task]]", due_ms: "int | None" = None
    ) -> None:
        self._scheduler, self._queues, self._due_ms = scheduler, queues, due_ms

    def __iter__(self) -> "Generator[None, None, None]":
        """MicroPython awaits with this method, and CPython with the next."""
        task = self._scheduler.current_task()
        task.queues = self._queues
        for queue in self._queues:
            queue.append(task)
        if self._due_ms is not None:
            self._scheduler.plan(task, self._due_ms)
        yield

    __await__ = __iter__


class Task(StandIn):
    _title = "asyncio.Task"
    _unmodelled = "data ph_key state"

    def __init__(self, scheduler: "Scheduler", coro: "Any") -> None:
        self._scheduler, self.coro = scheduler, coro
        self.waiters: list[Task] = []  # for this one to end
        self.listeners: list[Callable[[Task], None]] = []  # they are told when it ends
        self.queues: Sequence[list[Task]] = ()  # in which this one waits
        self.awaited: Task | None = None
        self.due_ms: int | None = None  # while the scheduler has it in its plan
        self.is_cancelled = self.has_ended = self.is_heard = False
        self.value: object = None
        self.error: BaseException | None = None

    def __iter__(self) -> "Generator[None, None, object]":
        if not self.has_ended:
            waiter = self._scheduler.current_task()
            waiter.awaited = self
            yield from Pause(self._scheduler, [self.waiters])
        return self.outcome()

    __await__ = __iter__

    def done(self) -> bool:
        return self.has_ended

    def cancel(self) -> bool:
        """If it awaits another task, that one is cancelled, and passes the error up."""
        if self.has_ended:
            return False
        if self is self._scheduler.current:
            raise RuntimeError("can't cancel self")
        task = self
        while task.awaited and not task.awaited.has_ended:
            task = task.awaited
        task.is_cancelled = True
        self._scheduler.wake(task)
        return True

    def outcome(self) -> object:
        self.is_heard = True
        if self.error is not None:
            raise self.error
        return self.value


class Scheduler:
    def __init__(self, clock: Clock, on_lost_error: "Callable[[Task], object]") -> None:
        self._clock = clock
        self._on_lost_error = on_lost_error
        self.current: Task | None = None
        self.planned: list[Task] = []  # the earliest first
        self._unfinished: list[Task] = []

    def now_ms(self) -> int:
        return self._clock.now_us // 1000

    def current_task(self) -> Task:
        if self.current is None:
            raise RuntimeError("no running event loop")
        return self.current

    def start(self, coroutine: object) -> Task:
        if not hasattr(coroutine, "send"):
            raise TypeError("coroutine expected")
        task = Task(self, coroutine)
        self._unfinished.append(task)
        self.wake(task)
        return task

    def plan(self, task: Task, due_ms: int) -> None:
        """Behind all that are due at the same time, so that each gets its turn."""
        task.due_ms = due_ms
        place = len(self.planned)
        while place and (self.planned[place - 1].due_ms or 0) > due_ms:
            place -= 1
        self.planned.insert(place, task)

    def wake(self, task: Task) -> None:
        self._leave_queues(task)
        if task.due_ms is not None:
            if task.due_ms <= self.now_ms():
                return
            self.planned.remove(task)
        self.plan(task, self.now_ms())

    def wake_all(self, queue: "list[Task]") -> None:
        while queue:
            self.wake(queue[0])

    def run_until(self, is_over: "Callable[[], bool]") -> None:
        outer = self.current  # a task may run a loop of its own
        try:
            while not is_over():
                self._clock.spin(_PASSES_PER_TURN)
                if self._is_one_due():
                    self._take_turn(self.planned.pop(0))
                else:
                    due_us = (self.planned[0].due_ms or 0) * 1000 if self.planned else NEVER
                    self._clock.doze(due_us, lambda: self._is_one_due() or is_over())
        finally:
            self.current = outer

    def close(self) -> None:
        """Or CPython would run their `finally` blocks at some later time, on another boot."""
        for task in self._unfinished:
            try:
                task.coro.close()
            except BaseException:  # the board is off, so nobody is there to hear it
                pass

    def _is_one_due(self) -> bool:
        return bool(self.planned) and (self.planned[0].due_ms or 0) <= self.now_ms()

    def _leave_queues(self, task: Task) -> None:
        for queue in task.queues:
            queue.remove(task)
        task.queues = ()

    def _take_turn(self, task: Task) -> None:
        self._leave_queues(task)
        self.current, task.due_ms, task.awaited = task, None, None
        if task.has_ended:
            if not task.is_heard:
                self._on_lost_error(task)
            return
        try:
            if task.is_cancelled:
                task.is_cancelled = False
                task.coro.throw(CancelledError())
            else:
                task.coro.send(None)
        except StopIteration as end:
            task.value = end.value
            self._end(task)
        except (Exception, CancelledError) as error:
            task.error = error
            self._end(task)
        finally:
            self.current = None

    def _end(self, task: Task) -> None:
        self._unfinished.remove(task)
        task.has_ended = True
        task.is_heard = task.is_heard or bool(task.waiters or task.listeners)
        for listener in task.listeners:
            listener(task)
        self.wake_all(task.waiters)
        if isinstance(task.error, Exception) and not task.is_heard:
            self.wake(task)  # the others have one more turn in which to await it
