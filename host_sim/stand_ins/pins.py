"""machine.Pin, machine.PWM and pyb.Timer, accepting and refusing what each port does."""

from host_sim.hardware.boards import STM32_TIMERS
from host_sim.hardware.circuit import (
    IN,
    IRQ_FALLING,
    IRQ_RISING,
    OPEN_DRAIN,
    OUT,
    PULL_DOWN,
    PULL_UP,
    Circuit,
    Line,
)
from host_sim.stand_ins.unmodelled import StandIn, not_modelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def whole_number(value: object) -> int:
    if not isinstance(value, int):
        raise TypeError("can't convert %s to int" % type(value).__name__)
    return value


def find_line(circuit: Circuit, pin: object) -> Line:
    if isinstance(pin, Pin):
        return pin.line
    name = circuit.board.port_name(pin) or circuit.board.leds.get(str(pin))
    if name:
        return circuit.lines[name]
    if circuit.board.port == "stm32":
        raise ValueError("Pin(%s) doesn't exist" % pin)
    is_name = isinstance(pin, str) and circuit.board.port == "rp2"
    raise ValueError('unknown named pin "%s"' % pin if is_name else "invalid pin")


class Pin(StandIn):
    _title = "machine.Pin"
    _unmodelled = "af af_list board cpu gpio mode name names pin port pull"
    IN, OUT, OPEN_DRAIN, ALT = IN, OUT, OPEN_DRAIN, 3
    PULL_UP, PULL_DOWN = PULL_UP, PULL_DOWN
    IRQ_FALLING, IRQ_RISING = IRQ_FALLING, IRQ_RISING
    circuit: Circuit  # set on a subclass for each simulated board
    has_short_irq_table = False

    def __init__(
        self,
        pin: object,
        mode: "int | None" = None,
        pull: "int | None" = None,
        *,
        value: "Any" = None,
    ) -> None:
        self.line = find_line(self.circuit, pin)
        if mode is not None:
            self.init(mode, pull, value=value)
        elif pull is not None or value is not None:
            if self.circuit.board.port == "stm32":
                raise TypeError("'mode' argument required")
            self.init(self.line.mode, pull, value=value)

    def __repr__(self) -> str:
        return "Pin(%s, mode=%s)" % (self.line.name, ("IN", "OUT", "OPEN_DRAIN")[self.line.mode])

    def init(self, mode: int, pull: "int | None" = None, *, value: "Any" = None) -> None:
        if mode == self.ALT:
            raise NotImplementedError(not_modelled("Pin.ALT"))
        if mode not in (IN, OUT, OPEN_DRAIN):
            raise ValueError("invalid pin mode: %s" % mode)
        self.line.mode, self.line.pull, self.line.pwm_duty = mode, pull, None
        if value is not None:
            self.value(value)
        self.line.settle()

    def value(self, level: "Any" = None) -> "int | None":
        self.circuit.clock.spin()
        if level is None:
            return self.line.level()
        was, self.line.output = self.line.output, 1 if level else 0
        self.line.settle()
        if not (was and level) and self.line is self.circuit.wire("reset"):
            self.circuit.drive_reset(self.line.output)
        return None

    def __call__(self, level: "Any" = None) -> "int | None":
        return self.value(level)

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)

    high, low = on, off

    def irq(
        self,
        handler: "Callable[[Pin], None] | None" = None,
        trigger: int = IRQ_FALLING | IRQ_RISING,
        hard: bool = False,
    ) -> None:
        number = self.line.name[2:]
        if self.has_short_irq_table and int(number) >= 30:
            raise RuntimeError("up to MicroPython 1.28, irq() on GP%s corrupts memory" % number)
        if handler and self.circuit.board.port == "stm32":
            for other in self.circuit.lines.values():
                if other.handler and other is not self.line and other.name[2:] == number:
                    raise OSError("ExtInt vector %s is already in use" % number)
        self.line.handler, self.line.handler_argument, self.line.trigger = handler, self, trigger
        self.line.hard = hard


class Rp2Pin(Pin):
    _unmodelled = "board cpu"

    def toggle(self) -> None:
        """STM32 has no such method."""
        self.value(not self.line.output)


class PWM(StandIn):
    _title = "machine.PWM"
    _unmodelled = "duty_ns init"
    circuit: Circuit

    def __init__(
        self, pin: object, *, freq: "int | None" = None, duty_u16: "int | None" = None
    ) -> None:
        self._line = find_line(self.circuit, pin)
        if self.circuit.board.port == "stm32" and self._line.name not in STM32_TIMERS:
            raise ValueError("Pin(%s) doesn't have PWM capabilities" % self._line.name[1:])
        if freq is not None:
            self.freq(freq)
        self.duty_u16(duty_u16 or 0)

    def freq(self, hertz: "int | None" = None) -> "int | None":
        if hertz is None:
            return self._line.pwm_hertz
        if whole_number(hertz) < (8 if self.circuit.board.port == "rp2" else 1):
            raise ValueError("freq too small")
        if hertz > 62_500_000:
            raise ValueError("freq too large")
        self._line.pwm_hertz = hertz
        return None

    def duty_u16(self, duty: "int | None" = None) -> "int | None":
        if duty is None:
            return self._line.pwm_duty
        self._line.pwm_duty = min(whole_number(duty), 65535)
        return None

    def deinit(self) -> None:
        # The counter stops wherever it is. The worst case is a pin that stays high.
        self._line.pwm_duty = 65535 if self._line.pwm_duty else 0


class TimerChannel:
    def __init__(self, timer: "Timer", line: Line) -> None:
        self._timer = timer
        self.line = line
        self.width_ns = 0

    def pulse_width_percent(self, percent: int) -> None:
        self.width_ns = percent * 10_000_000 // self._timer.hertz
        self.update()

    def update(self) -> None:
        # The pulse keeps its length when the frequency changes, so the duty does not.
        self.line.pwm_hertz = self._timer.hertz
        self.line.pwm_duty = min(self.width_ns // 1000 * self._timer.hertz // 15, 65535)


class Timer(StandIn):
    _title = "pyb.Timer"
    _unmodelled = "callback counter deinit init period prescaler source_freq"
    PWM = 0
    circuit: Circuit

    def __init__(self, number: int, *, freq: int) -> None:
        self._number = number
        self._channel: TimerChannel | None = None
        self.freq(freq)

    def freq(self, hertz: int) -> None:
        if hertz <= 0:
            raise ValueError("must have positive freq")
        self.hertz = hertz
        if self._channel:
            self._channel.update()

    def channel(self, number: int, mode: int, *, pin: Pin, pulse_width: int = 0) -> TimerChannel:
        timer, channel = STM32_TIMERS.get(pin.line.name, (0, 0))
        if timer != self._number:
            raise ValueError(
                "Pin(%s) doesn't have an af for Timer(%d)" % (pin.line.name[1:], self._number)
            )
        # The wrong channel raises nothing. It just does not reach the pin.
        self._channel = TimerChannel(self, pin.line if channel == number else Line(""))
        self._channel.update()
        return self._channel
