"""machine.RTC, and the calendar that it shares with the `time` module."""

from time import gmtime

from host_sim.hardware.circuit import Circuit
from host_sim.stand_ins.pins import whole_number
from host_sim.stand_ins.unmodelled import StandIn, refuse_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# In seconds since 1970: the date that each port wakes up with.
FIRST_DATE = {"rp2": 1_609_459_200, "stm32": 1_420_070_400, "esp32": 946_684_800}
_DAYS_BEFORE_1970 = 719_468  # from the first of March in the year 0


def seconds_since_1970(date: "Sequence[int]") -> int:
    """`date` begins with the year, month, day, hour, minute and second. Each may overflow."""
    year, month, day, hour, minute, second = [whole_number(each) for each in date[:6]]
    year, month = divmod(12 * year + month - 3, 12)  # from March, so that a leap day comes last
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 1
    return (((days - _DAYS_BEFORE_1970) * 24 + hour) * 60 + minute) * 60 + second


class RTC(StandIn):
    _title = "machine.RTC"
    _unmodelled = "ALARM0 alarm calibration info init memory wakeup"
    circuit: Circuit

    def __init__(self, id: int = 0, **others: object) -> None:
        refuse_keywords(self._title, others, "datetime")

    def datetime(self, date: "Sequence[int] | None" = None) -> "tuple[int, ...] | None":
        """The year, month, day, weekday, hour, minute, second, and a part of that second."""
        clock, port = self.circuit.clock, self.circuit.board.port
        if date is not None:
            if len(date) != 8:
                raise ValueError("requested length 8 but object has length %d" % len(date))
            seconds = seconds_since_1970(tuple(date[:3]) + tuple(date[4:7])) - FIRST_DATE[port]
            clock.date_set_by_us = seconds * 1_000_000 - clock.now_us
            return None
        clock.spin()
        seconds, part_us = divmod(clock.now_us + clock.date_set_by_us, 1_000_000)
        now = tuple(gmtime(FIRST_DATE[port] + seconds))
        if port == "stm32":  # its Monday is 1, and its last number counts down
            return now[:3] + (now[6] + 1,) + now[3:6] + (255 - part_us * 256 // 1_000_000,)
        return now[:3] + now[6:7] + now[3:6] + (part_us if port == "esp32" else 0,)
