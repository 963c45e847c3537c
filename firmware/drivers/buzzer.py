"""A passive buzzer. Silence is always duty 0: frequency 0 raises, and deinit() can stay high."""

import machine
from micropython import const

_HALF_DUTY = const(32768)


class Buzzer:
    """A board without a buzzer, and the base of those with one."""

    def tone(self, hertz: int) -> None:
        """Sound until told otherwise. 0 is silence, with the pin low."""


class PwmBuzzer(Buzzer):
    def __init__(self, pin: machine.Pin) -> None:
        self._pwm = machine.PWM(pin, freq=1000, duty_u16=0)

    def tone(self, hertz: int) -> None:
        if hertz:
            self._pwm.freq(hertz)
        self._pwm.duty_u16(_HALF_DUTY if hertz else 0)
