"""The names that a program finds in `asyncio`, and in its event loop."""

from host_sim.hardware.clock import Clock
from host_sim.stand_ins.asyncio.tasks import CancelledError, Pause, Scheduler, Task
from host_sim.stand_ins.asyncio.waiting import Event, Lock, ThreadSafeFlag
from host_sim.stand_ins.pins import whole_number
from host_sim.stand_ins.unmodelled import StandIn, bound_to

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Handler = Callable[["Loop", dict[str, Any]], object]

_LOST_ERROR = "Task exception wasn't retrieved"


class TimeoutError(Exception):
    """As on a board, it is no OSError."""


CancelledError.__module__ = TimeoutError.__module__ = "asyncio"  # for CPython's tracebacks


class Loop(StandIn):
    _title = "asyncio.Loop"

    def __init__(self, clock: Clock, console: "Callable[[str], object]") -> None:
        self._clock, self._console = clock, console
        self._handler: Handler | None = None
        self._is_stopped = False
        self.scheduler = Scheduler(clock, self._report)

    def create_task(self, coro: object) -> Task:
        return self.scheduler.start(coro)

    def run_until_complete(self, aw: object) -> object:
        task = aw if isinstance(aw, Task) else self.create_task(aw)
        task.is_heard = True
        self.scheduler.run_until(task.done)
        return task.outcome()

    def run_forever(self) -> None:
        self._is_stopped = False
        self.scheduler.run_until(lambda: self._is_stopped)

    def stop(self) -> None:
        """The tasks that are due now still get their turn."""

        async def stop() -> None:
            self._is_stopped = True

        self.create_task(stop())

    def close(self) -> None:
        """On a board too, the loop can be used again."""

    def set_exception_handler(self, handler: "Handler | None") -> None:
        self._handler = handler

    def get_exception_handler(self) -> "Handler | None":
        return self._handler

    def default_exception_handler(self, loop: "Loop", context: "dict[str, Any]") -> None:
        self._console(context["message"] + "\n")
        assert self._clock.on_handler_error
        self._clock.on_handler_error(context["exception"])

    def call_exception_handler(self, context: "dict[str, Any]") -> None:
        (self._handler or self.default_exception_handler)(self, context)

    def _report(self, task: Task) -> None:
        self.call_exception_handler(
            {"message": _LOST_ERROR, "exception": task.error, "future": task}
        )


class Asyncio(StandIn):
    _title = "asyncio"
    _unmodelled = (
        "IOQueue Server SingletonGenerator Stream* TaskQueue core cur_task event funcs lock "
        "open_connection select start_server stream sys ticks*"
    )

    def __init__(self, clock: Clock, console: "Callable[[str], object]") -> None:
        self.Loop = Loop(clock, console)
        self._scheduler = scheduler = self.Loop.scheduler
        self.Task, self.CancelledError, self.TimeoutError = Task, CancelledError, TimeoutError
        self.Event = bound_to(Event, scheduler=scheduler)
        self.ThreadSafeFlag = bound_to(ThreadSafeFlag, scheduler=scheduler)
        self.Lock = bound_to(Lock, scheduler=scheduler)
        self.run = self.run_until_complete = self.Loop.run_until_complete
        self.create_task, self.current_task = self.Loop.create_task, scheduler.current_task

    def get_event_loop(self, runq_len: int = 0, waitq_len: int = 0) -> "Any":
        return self.Loop

    def new_event_loop(self) -> "Any":
        """It forgets the tasks that an earlier run has left."""
        while self._scheduler.planned:
            self._scheduler.planned.pop().due_ms = None
        return self.Loop

    def sleep_ms(self, t: int) -> Pause:
        return Pause(self._scheduler, (), self._scheduler.now_ms() + max(whole_number(t), 0))

    def sleep(self, t: float) -> Pause:
        return self.sleep_ms(int(t * 1000))

    async def wait_for_ms(self, aw: object, timeout: "int | None") -> object:
        scheduler, task = self._scheduler, self._task_of(aw)
        if timeout is None:
            return await task
        waiting: list[Task] = []

        async def relay() -> None:
            """A task in between, as on a board, so that the others get as many turns."""
            try:
                await task
            except (Exception, CancelledError):  # `outcome` raises it again
                pass
            scheduler.wake_all(waiting)

        go_between = self.create_task(relay())
        try:
            await Pause(scheduler, [waiting], scheduler.now_ms() + whole_number(timeout))
        except CancelledError:
            go_between.cancel()
            raise
        if go_between.cancel():
            await go_between
            raise TimeoutError
        return task.outcome()

    def wait_for(self, aw: object, timeout: "float | None") -> "Any":
        return self.wait_for_ms(aw, None if timeout is None else int(timeout * 1000))

    async def gather(self, *aws: object, return_exceptions: bool = False) -> "list[object]":
        """An error in one of them ends the wait, but the others run on."""
        tasks = [self._task_of(aw) for aw in aws]
        waiting: list[Task] = []
        ended = [task for task in tasks if task.done()]

        def first_error() -> "BaseException | None":
            errors = [task.error for task in ended if task.error is not None]
            return errors[0] if errors and not return_exceptions else None

        def note_end(task: Task) -> None:
            ended.append(task)
            if first_error() or len(ended) == len(tasks):
                self._scheduler.wake_all(waiting)

        for task in tasks:
            task.is_heard = task.is_heard or task.done()
            task.listeners.append(note_end)
        try:
            if not first_error() and len(ended) < len(tasks):
                await Pause(self._scheduler, [waiting])
        except CancelledError:
            for task in tasks:
                task.cancel()
            raise
        finally:
            for task in tasks:
                task.listeners.remove(note_end)
        if error := first_error():
            raise error
        return [task.value if task.error is None else task.error for task in tasks]

    def _task_of(self, aw: object) -> Task:
        return aw if isinstance(aw, Task) else self.create_task(aw)
