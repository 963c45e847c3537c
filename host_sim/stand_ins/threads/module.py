"""The names that a program finds in `_thread`."""

import sys

from host_sim.hardware.circuit import Circuit
from host_sim.hardware.clock import Alarm, Clock, Halt, PowerCut
from host_sim.stand_ins.unmodelled import StandIn, bound_to

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Runner: Any
elif sys.implementation.name == "micropython":
    from host_sim.stand_ins.threads.on_real_thread import Runner
else:
    from host_sim.stand_ins.threads.on_greenlet import Runner

_LOOK_AGAIN_US = 100
_MAIN_THREAD = 1


class Lock(StandIn):
    _title = "_thread.lock"
    clock: Clock

    def __init__(self) -> None:
        self._queue: list[object] = []  # the first one holds it

    def acquire(self, waitflag: object = 1, timeout: float = -1) -> bool:
        """As on a board, the timeout is ignored."""
        self.clock.spin()
        if self._queue and not waitflag:
            return False
        if self._queue and self.clock.held:
            raise RuntimeError("a hard interrupt waits for a lock; a board would hang")
        ticket = object()
        self._queue.append(ticket)
        while self._queue[0] is not ticket:
            self.clock.spend(_LOOK_AGAIN_US, True)
        return True

    def release(self) -> None:
        if not self._queue:
            raise RuntimeError("the lock is not held")
        self._queue.pop(0)

    def locked(self) -> bool:
        return bool(self._queue)

    __enter__ = acquire

    def __exit__(self, *error: object) -> None:
        self.release()


class _Thread:
    """It runs in an event of the clock, while the main thread waits."""

    def __init__(self, clock: Clock, number: int, work: "Callable[[], None]") -> None:
        self._clock, self.number, self._runner = clock, number, Runner(work)
        self._next_turn = Alarm(clock.now_us, 0, lambda _: self.take_turn(), None)
        clock.events.append(self._next_turn)

    def take_turn(self) -> None:
        self._clock.thread = self
        self._runner.resume()
        self._clock.thread = None

    def sleep(self, duration_us: int) -> None:
        clock = self._clock
        if duration_us and not clock.unwinding:
            self._next_turn.due_us = clock.now_us + duration_us
            clock.events.append(self._next_turn)
            self._runner.pause()
        if clock.unwinding:
            raise clock.unwinding


class Threads(StandIn):
    _title = "_thread"
    program_exit: "type[BaseException]" = SystemExit  # as the loader has it

    def __init__(self, circuit: Circuit, console: "Callable[[str], object]") -> None:
        self._clock, self._console = circuit.clock, console
        self._has_one_spare_core = circuit.board.port == "rp2"
        self._running: dict[int, _Thread] = {}
        self._last_number = _MAIN_THREAD
        self.LockType = self.allocate_lock = bound_to(Lock, clock=circuit.clock)

    def start_new_thread(
        self, function: "Callable[..., object]", args: "Any", kwargs: "Any" = None
    ) -> int:
        if not isinstance(args, (tuple, list)):
            raise TypeError("object '%s' isn't a tuple or list" % type(args).__name__)
        if self._running and self._has_one_spare_core:
            raise OSError("core1 in use")
        self._last_number = number = self._last_number + 1

        def work() -> None:
            try:
                self._clock.spin(0)  # the power may have gone already
                function(*args, **(kwargs or {}))
            except (SystemExit, Halt, PowerCut):
                pass
            except Exception as error:
                self._console("Unhandled exception in thread\n")
                assert self._clock.on_handler_error
                self._clock.on_handler_error(error)
            finally:
                del self._running[number]

        self._running[number] = _Thread(self._clock, number, work)
        return number

    def get_ident(self) -> int:
        return self._clock.thread.number if self._clock.thread else _MAIN_THREAD

    def exit(self) -> None:
        raise self.program_exit

    def stack_size(self, size: int = 0) -> int:
        """The simulator's threads always have enough."""
        return 0

    def power_off(self) -> None:
        for thread in list(self._running.values()):
            thread.take_turn()
