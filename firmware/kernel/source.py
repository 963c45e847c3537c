"""Where signals come from when no task and no timer sends them."""

from micropython import const

NOTHING_DUE = const(60_000)


class Source:
    """Buttons, a serial port, a sensor. The loop polls its sources at each step."""

    def poll(self) -> None:
        """Post a signal for each thing that has happened. Never wait here."""

    def wait_ms(self) -> int:
        """How long the loop may rest before the next poll. 0 wakes it: it asks as it rests."""
        return NOTHING_DUE
