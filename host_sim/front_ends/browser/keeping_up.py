"""Slows a program's busy loops down if the browser cannot run them as fast as a board does.

Sleeps, timers and ticks then stay true to real time, and only the loops make fewer passes.
"""

from host_sim.hardware.clock import Clock

_SLOWEST_US = 500
# The share of a slice that its work should take. A browser adds a pause of 4 ms to each.
_LEAST_LOAD, _MOST_LOAD = 0.35, 0.55


class KeepingUp:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._fastest_us = clock.spin_us

    def note_slice(self, worked_ms: float, allowed_ms: float) -> None:
        clock = self._clock
        step_us = clock.spin_us // 8
        if worked_ms > _MOST_LOAD * allowed_ms:
            clock.spin_us = min(clock.spin_us + step_us, _SLOWEST_US)
        elif worked_ms < _LEAST_LOAD * allowed_ms:
            clock.spin_us = max(clock.spin_us - step_us, self._fastest_us)
