"""Seeds for the dealer, from the moments at which buttons are pressed."""

from time import ticks_us


class Seeds:
    def __init__(self) -> None:
        self.fixed_seed: int | None = None
        self._entropy = 0

    def stir(self) -> None:
        self._entropy = (self._entropy & 0xFFFFF) << 9 ^ ticks_us()  # type: ignore[operator]

    def new_seed(self) -> int:
        self.stir()
        return self._entropy if self.fixed_seed is None else self.fixed_seed
