"""The buzzer on STM32 before MicroPython 1.28, which has no machine.PWM."""

import pyb
from micropython import const

from firmware.drivers.buzzer import Buzzer

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any  # the stubs tell pyb.Pin from machine.Pin, though they are one class


class TimerBuzzer(Buzzer):
    def __init__(self, pin: "Any", timer: int, channel: int, rest_level: int = 0) -> None:
        self._rest_percent = 100 * rest_level
        self._timer = pyb.Timer(timer, freq=1000)
        self._channel = self._timer.channel(channel, pyb.Timer.PWM, pin=pin, pulse_width=0)
        self.tone(0)

    def tone(self, hertz: int) -> None:
        if hertz:
            self._timer.freq(hertz)
        # The duty is kept in timer counts, so it has to follow each change of frequency.
        self._channel.pulse_width_percent(50 if hertz else self._rest_percent)
