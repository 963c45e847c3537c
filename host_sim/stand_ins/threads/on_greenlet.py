"""A function that can be paused, on CPython."""

from collections.abc import Callable

from greenlet import getcurrent, greenlet


class Runner:
    def __init__(self, work: Callable[[], None]) -> None:
        self._greenlet = greenlet(work)

    def resume(self) -> None:
        """It returns when the function pauses or ends."""
        self._greenlet.parent = getcurrent()
        self._greenlet.switch()

    def pause(self) -> None:
        assert self._greenlet.parent is not None
        self._greenlet.parent.switch()
