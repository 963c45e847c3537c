"""The `time` module and machine.Timer."""

from time import gmtime

from host_sim.hardware.circuit import Circuit
from host_sim.hardware.clock import Alarm, Clock
from host_sim.stand_ins.dates import FIRST_DATE, seconds_since_1970
from host_sim.stand_ins.pins import whole_number
from host_sim.stand_ins.unmodelled import StandIn, refuse_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

TICKS_MASK = (1 << 30) - 1
_TICKS_HALF = 1 << 29
# In seconds since 1970: where each port counts from.
_EPOCH = {"rp2": 0, "stm32": 946_684_800, "esp32": 946_684_800}


class Time(StandIn):
    """Ticks wrap at 2^30, as on a board."""

    _title = "time"

    def __init__(self, clock: Clock, first_tick_ms: int, port: str = "rp2") -> None:
        self._clock = clock
        self._first_tick_ms = first_tick_ms
        self._port = port

    def ticks_ms(self) -> int:
        self._clock.spin()
        return self._clock.now_us // 1000 + self._first_tick_ms & TICKS_MASK

    def ticks_us(self) -> int:
        self._clock.spin()
        return self._clock.now_us + self._first_tick_ms * 1000 & TICKS_MASK

    ticks_cpu = ticks_us  # as on rp2; its unit is each port's own choice

    def ticks_diff(self, end: int, start: int) -> int:
        return (end - start + _TICKS_HALF & TICKS_MASK) - _TICKS_HALF

    def ticks_add(self, ticks: int, delta: int) -> int:
        if not -_TICKS_HALF < whole_number(delta) < _TICKS_HALF:
            raise OverflowError("ticks interval overflow")
        return ticks + delta & TICKS_MASK

    def sleep_ms(self, duration: int) -> None:
        # A board sleeps until its millisecond count has risen by that much.
        self._clock.spend(max(whole_number(duration) * 1000 - self._clock.now_us % 1000, 0), True)

    def sleep_us(self, duration: int) -> None:
        self._clock.spend(max(whole_number(duration), 0))

    def sleep(self, seconds: float) -> None:
        if not isinstance(seconds, (int, float)):
            raise TypeError("can't convert %s to float" % type(seconds).__name__)
        if seconds < 0.001:  # a board rounds it down, and fades rely on this being quick
            self._clock.spin()
        else:
            self.sleep_ms(int(seconds * 1000))

    def time(self) -> int:
        """Whole seconds, as on a board."""
        return self.time_ns() // 1_000_000_000

    def time_ns(self) -> int:
        self._clock.spin()
        first_second = FIRST_DATE[self._port] - _EPOCH[self._port]
        return (first_second * 1_000_000 + self._clock.now_us + self._clock.date_set_by_us) * 1000

    def gmtime(self, seconds: "int | None" = None) -> "tuple[int, ...]":
        seconds = self.time() if seconds is None else whole_number(seconds)
        return tuple(gmtime(seconds + _EPOCH[self._port]))[:8]

    localtime = gmtime

    def mktime(self, date: "Sequence[int]") -> int:
        if len(date) not in (8, 9):
            raise TypeError("mktime needs a tuple of length 8 or 9")
        return seconds_since_1970(date) - _EPOCH[self._port]


class MachineTimer(StandIn):
    _title = "machine.Timer"
    ONE_SHOT, PERIODIC = 0, 1
    _step_us, _usual_period_us = 1, 0xFFFFFFFF * 1000
    circuit: Circuit

    def __init__(self, number: int = -1, **settings: "Any") -> None:
        if whole_number(number) != -1:
            raise ValueError("Timer doesn't exist")
        self._alarm: Alarm | None = None
        self._repeats, self._period_us = False, 0
        if settings:
            self.init(**settings)

    def __repr__(self) -> str:
        return "Timer(mode=%s, tick_hz=1000000, period=%d)" % (self._mode_name(), self._period_us)

    def init(
        self,
        *,
        mode: "int | None" = None,
        callback: "Callable[[MachineTimer], object] | None" = None,
        period: "int | None" = None,
        tick_hz: int = 1000,
        freq: "float | None" = None,
        hard: bool = False,
        **others: object,
    ) -> None:
        refuse_keywords(self._title, others)
        self.deinit()
        if freq is not None:
            period_us = int(1_000_000 / freq)
        elif period is not None:
            period_us = whole_number(period) * 1_000_000 // tick_hz
        else:
            period_us = self._usual_period_us
        self._period_us = period_us = max(period_us // self._step_us, 1) * self._step_us
        self._repeats = mode != self.ONE_SHOT
        if callback is not None:
            clock = self.circuit.clock
            repeat_us = period_us if self._repeats else 0
            self._alarm = Alarm(clock.now_us + period_us, repeat_us, callback, self)
            clock.alarms.append(self._alarm)

    def deinit(self) -> None:
        if self._alarm and self._alarm in self.circuit.clock.alarms:
            self.circuit.clock.alarms.remove(self._alarm)

    def _mode_name(self) -> str:
        return "PERIODIC" if self._repeats else "ONE_SHOT"
