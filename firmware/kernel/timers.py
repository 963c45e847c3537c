"""Timers that post a signal when they are due."""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from firmware.kernel.kernel import Kernel

NOT_RUNNING = const(-1)

_FREE = const(0)
_LONGEST_REST_MS = const(250)


class Timers:
    """A fixed pool of one-shot and periodic timers, keyed by (task, signal).

    Nothing is due before the tick `next_due`, so the CPU may rest until then.
    """

    def __init__(self, kernel: Kernel, slots: int = 12) -> None:
        self._kernel = kernel
        self._keys = [_FREE] * slots
        self._due = [ticks_ms()] * slots
        self._periods = [0] * slots
        self.next_due = ticks_ms()

    def set(self, task: int, signal: int, delay_ms: int, period_ms: int = 0) -> None:
        """Post the signal after `delay_ms`, then every `period_ms` unless that is 0.

        Setting a running timer again replaces its delay and its period.
        """
        self._kernel.check(task, signal)
        key = task << 8 | signal
        keys = self._keys
        slot = keys.index(key) if key in keys else self._claim(key)
        self._periods[slot] = period_ms
        due = self._due[slot] = ticks_add(ticks_ms(), delay_ms)
        if ticks_diff(due, self.next_due) < 0:
            self.next_due = due

    def is_running(self, task: int, signal: int) -> bool:
        return 0 < signal < 256 and task << 8 | signal in self._keys

    def remove(self, task: int, signal: int) -> None:
        """Stop a timer and take back what it has already posted."""
        self._kernel.discard(task, signal)
        if task << 8 | signal in self._keys:
            self._keys[self._keys.index(task << 8 | signal)] = _FREE

    def suspend(self, task: int, signal: int) -> int:
        """Remove a timer, and return the delay with which to set it again, or NOT_RUNNING."""
        left_ms = NOT_RUNNING
        if self.is_running(task, signal):
            left_ms = max(
                ticks_diff(self._due[self._keys.index(task << 8 | signal)], ticks_ms()), 0
            )
        if self._kernel.discard(task, signal):
            left_ms = 0
        self.remove(task, signal)
        return left_ms

    def remove_all(self, task: int) -> None:
        """Stop every timer of a task and empty its queue."""
        for slot in range(len(self._keys)):
            if self._keys[slot] >> 8 == task:
                self._keys[slot] = _FREE
        self._kernel.discard(task)

    def post_due(self) -> None:
        """Post the signal of each timer whose time has come."""
        now = ticks_ms()
        if ticks_diff(self.next_due, now) > 0:
            return
        soonest = _LONGEST_REST_MS
        slot = 0
        for key in self._keys:
            if key:
                wait = ticks_diff(self._due[slot], now)
                if wait <= 0:
                    wait = self._fire(slot, -wait)
                if wait < soonest:
                    soonest = wait
            slot += 1  # noqa: SIM113 (enumerate() allocates)
        self.next_due = ticks_add(now, soonest)

    def wait_ms(self) -> int:
        return max(ticks_diff(self.next_due, ticks_ms()), 0)

    def list_timers(self) -> "list[tuple[int, int, int, int]]":
        """For a debugger: the task, signal, tick at which it is due, and period of each."""
        slots = zip(self._keys, self._due, self._periods)
        return [(key >> 8, key & 255, due, period) for key, due, period in slots if key]  # type: ignore[misc]

    def _claim(self, key: int) -> int:
        if _FREE not in self._keys:
            raise RuntimeError("more than %d timers are running" % len(self._keys))
        slot = self._keys.index(_FREE)
        self._keys[slot] = key
        return slot

    def _fire(self, slot: int, late_ms: int) -> int:
        """Post a timer's signal and return the time until it is due again."""
        self._kernel.post(self._keys[slot] >> 8, self._keys[slot] & 255)
        period = self._periods[slot]
        if not period:
            self._keys[slot] = _FREE
            return _LONGEST_REST_MS
        # Stay on the original beat: no drift, and beats missed in a stall are skipped.
        wait = period - late_ms % period
        self._due[slot] = ticks_add(self._due[slot], late_ms + wait)
        return wait
