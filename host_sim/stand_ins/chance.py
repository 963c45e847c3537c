"""The `random` module. One seed gives the same numbers on every interpreter."""

from host_sim.stand_ins.pins import whole_number
from host_sim.stand_ins.unmodelled import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

# A linear congruential generator with Knuth's constants, of which the top half is used.
_MULTIPLIER, _INCREMENT, _MASK = 6364136223846793005, 1442695040888963407, (1 << 64) - 1


class Random(StandIn):
    _title = "random"

    def __init__(self, seed: int) -> None:
        self._state = 0
        self.seed(seed)

    def seed(self, number: "int | None" = None) -> None:
        if number is not None:
            self._state = whole_number(number) & _MASK
        self.getrandbits(0)

    def getrandbits(self, count: int) -> int:
        if not 0 <= whole_number(count) <= 32:
            raise ValueError("bits must be 32 or less")
        self._state = self._state * _MULTIPLIER + _INCREMENT & _MASK
        return self._state >> 64 - count

    def randrange(self, start: int, stop: "int | None" = None, step: int = 1) -> int:
        if stop is None:
            start, stop = 0, start
        numbers = range(whole_number(start), whole_number(stop), whole_number(step))
        if not len(numbers):
            raise ValueError("the range is empty")
        return numbers[self.getrandbits(32) * len(numbers) >> 32]

    def randint(self, lowest: int, highest: int) -> int:
        return self.randrange(lowest, whole_number(highest) + 1)

    def choice(self, items: "Sequence[Any]") -> "Any":
        if not len(items):
            raise IndexError("there is nothing to choose from")
        return items[self.randrange(len(items))]

    def random(self) -> float:
        return self.getrandbits(23) / (1 << 23)

    def uniform(self, lowest: float, highest: float) -> float:
        return lowest + (highest - lowest) * self.random()
