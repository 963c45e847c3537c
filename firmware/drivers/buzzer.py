"""A passive buzzer. Silence is always a duty: frequency 0 raises, and deinit() stops anywhere."""

import machine
from micropython import const

_HALF_DUTY = const(32768)


class Buzzer:
    """A board without a buzzer, and the base of those with one."""

    def tone(self, hertz: int) -> None:
        """Sound until told otherwise. 0 is silence, with the pin at rest."""


class PwmBuzzer(Buzzer):
    def __init__(self, pin: machine.Pin, rest_level: int = 0) -> None:
        self._rest_duty = 65535 * rest_level
        self._pwm = machine.PWM(pin, freq=1000, duty_u16=self._rest_duty)

    def tone(self, hertz: int) -> None:
        """A note that the port refuses is tried an octave lower, and in the end is a rest."""
        while hertz > 0:
            try:
                self._pwm.freq(hertz)
                break
            except ValueError:  # such as all above 2446 Hz, on an ESP32-C3 or S3 with 1.24.0
                hertz //= 2
        self._pwm.duty_u16(_HALF_DUTY if hertz > 0 else self._rest_duty)
