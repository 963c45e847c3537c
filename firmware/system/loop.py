"""The main loop: gathers events, dispatches them, does a little background work, and rests."""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from micropython import const

from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sized
    from typing import Any

    from firmware.kernel.source import Source

    Job = Callable[[], bool]  # does one short piece of work, and says whether there is more


class Loop:
    def __init__(self, kernel: Kernel, timers: Timers) -> None:
        self._kernel = kernel
        self._timers = timers
        self.sources: list[Source] = []
        self.draw: Job = lambda: False  # follows each burst of signals
        self.jobs: list[Job] = []  # for when there is nothing else to do, the first one first
        # A resting loop looks at `wakers` after each nap, and wakes if an interrupt has put
        # something there. Asking the sources takes longer, so a program may have that done less.
        self.wakers: Sized = ()
        self.nap_ms = self.ask_every_ms = 1
        self._drawing = False

    def run(self, app: "Any" = None) -> None:
        """For ever. An app may take the steps, with a `step` that says whether more is due."""
        while True:
            is_busy = app.step() if app else not self.step()
            if not is_busy:
                self.rest()

    def step(self) -> int:
        """Do a little, without waiting. Return the milliseconds until the next step is due."""
        self._timers.post_due()
        for source in self.sources:
            source.poll()
        if self._kernel.run() or self._drawing:
            self._drawing = self.draw()
            return 0
        return 0 if self._work() else self.wait_ms()

    def wait_ms(self) -> int:
        """Until a timer or a source is due. A signal that an interrupt has posted makes it 0."""
        wait_ms = 0 if self._kernel.has_messages() else self._timers.wait_ms()
        for source in self.sources:
            wait_ms = min(wait_ms, source.wait_ms())
        return wait_ms

    def rest(self) -> None:
        """Let the CPU sleep until the next step is due."""
        wakers = self.wakers
        left_ms = self.wait_ms()
        while left_ms > 0:
            naps_ms = min(left_ms, max(self.ask_every_ms, self.nap_ms))
            until = ticks_add(ticks_ms(), naps_ms)
            while ticks_diff(until, ticks_ms()) > 0:
                sleep_ms(self.nap_ms)  # not machine.idle(), which on rp2 1.22 may never return
                if wakers:
                    return
            left_ms -= naps_ms
            if left_ms > 0:
                left_ms = min(left_ms, self.wait_ms())

    def _work(self) -> bool:
        for job in self.jobs:  # noqa: SIM110 (a generator allocates)
            if job():
                return True
        return False
