"""A button's pin that must not have an interrupt."""

from machine import Pin


class PolledPin:
    """It refuses `irq`, so `Buttons` polls it."""

    def __init__(self, pin: Pin) -> None:
        self.value = pin.value

    def irq(self, **_: object) -> None:
        raise OSError
