"""What tasks use to wait for each other, or for an interrupt."""

from host_sim.stand_ins.asyncio.tasks import CancelledError, Pause, Scheduler, Task
from host_sim.stand_ins.unmodelled import StandIn


class Event(StandIn):
    _title = "asyncio.Event"
    _unmodelled = "waiting"
    scheduler: Scheduler  # set on a subclass for each simulated board

    def __init__(self) -> None:
        self.state = False
        self._waiters: list[Task] = []

    def is_set(self) -> bool:
        return self.state

    def set(self) -> None:
        self.state = True
        self.scheduler.wake_all(self._waiters)

    def clear(self) -> None:
        self.state = False

    async def wait(self) -> bool:
        if not self.state:
            await Pause(self.scheduler, [self._waiters])
        return True


class ThreadSafeFlag(StandIn):
    """An interrupt's handler may set it. One task waits for it, which clears it."""

    _title = "asyncio.ThreadSafeFlag"
    _unmodelled = "ioctl"
    scheduler: Scheduler

    def __init__(self) -> None:
        self.state = 0
        self._waiters: list[Task] = []

    def set(self) -> None:
        self.state = 1
        self.scheduler.wake_all(self._waiters)

    def clear(self) -> None:
        self.state = 0

    async def wait(self) -> None:
        assert not self._waiters, "only one task can wait for a ThreadSafeFlag"
        if not self.state:
            await Pause(self.scheduler, [self._waiters])
        self.state = 0


class Lock(StandIn):
    _title = "asyncio.Lock"
    _unmodelled = "state waiting"
    scheduler: Scheduler

    def __init__(self) -> None:
        self._is_held = False
        self._heir: Task | None = None  # it has been woken, and takes the lock at its turn
        self._waiters: list[Task] = []

    def locked(self) -> bool:
        return self._is_held

    async def acquire(self) -> bool:
        if self._is_held or self._heir:
            try:
                await Pause(self.scheduler, [self._waiters])
            except CancelledError:
                if self._heir is self.scheduler.current:
                    self._pass_on()
                raise
        self._is_held, self._heir = True, None
        return True

    def release(self) -> None:
        if not self._is_held:
            raise RuntimeError("Lock not acquired")
        self._is_held = False
        self._pass_on()

    async def __aenter__(self) -> bool:
        return await self.acquire()

    async def __aexit__(self, *error: object) -> None:
        self.release()

    def _pass_on(self) -> None:
        self._heir = self._waiters[0] if self._waiters else None
        if self._heir:
            self.scheduler.wake(self._heir)
