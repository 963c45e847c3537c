"""A function that can be paused, on Unix MicroPython. Of it and its caller, only one ever runs."""

from _thread import allocate_lock, start_new_thread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Runner:
    def __init__(self, work: "Callable[[], None]") -> None:
        self._own_turn, self._callers_turn = allocate_lock(), allocate_lock()
        self._own_turn.acquire()
        self._callers_turn.acquire()
        start_new_thread(self._run, (work,))

    def resume(self) -> None:
        """It returns when the function pauses or ends."""
        self._own_turn.release()
        self._callers_turn.acquire()

    def pause(self) -> None:
        self._callers_turn.release()
        self._own_turn.acquire()

    def _run(self, work: "Callable[[], None]") -> None:
        self._own_turn.acquire()
        try:
            work()
        finally:
            self._callers_turn.release()
