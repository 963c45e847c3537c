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
from host_sim.stand_ins.pin_irq import Rp2Irq
from host_sim.stand_ins.unmodelled import StandIn, not_modelled, refuse_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOT_GIVEN = -1  # as MicroPython's manual has it
_FULL = 65535


def whole_number(value: object) -> int:
    if not isinstance(value, int):
        raise TypeError("can't convert %s to int" % type(value).__name__)
    return value


def find_line(circuit: Circuit, pin: object) -> Line:
    if isinstance(pin, Pin):
        return pin.line
    name = circuit.board.port_name(pin) or circuit.board.leds.get(str(pin))
    if circuit.board.port == "rp2" and str(pin).startswith("GPIO"):
        name = circuit.board.port_name("GP" + str(pin)[4:])
    if name:
        return circuit.lines[name]
    circuit.usage.absent_pin = pin
    if circuit.board.port == "stm32":
        raise ValueError("Pin(%s) doesn't exist" % pin)
    is_name = isinstance(pin, str) and circuit.board.port == "rp2"
    raise ValueError('unknown named pin "%s"' % pin if is_name else "invalid pin")


class Pin(StandIn):
    """Each port has its own numbers for the constants. These are rp2's, and the circuit's."""

    _title = "machine.Pin"
    _unmodelled = (
        "ALT_* ANALOG DRIVE_* IRQ_HIGH_LEVEL IRQ_LOW_LEVEL PULL_HOLD board cpu drive mode pull"
    )
    _keywords = "alt"  # that the port takes besides
    IN, OUT, OPEN_DRAIN, ALT = IN, OUT, OPEN_DRAIN, 3
    PULL_UP, PULL_DOWN = PULL_UP, PULL_DOWN
    IRQ_FALLING, IRQ_RISING = IRQ_FALLING, IRQ_RISING
    circuit: Circuit  # set on a subclass for each simulated board
    has_short_irq_table = False

    def __init__(
        self,
        pin: object,
        mode: "int | None" = None,
        pull: "int | None" = NOT_GIVEN,
        *,
        value: "Any" = None,
        **others: object,
    ) -> None:
        self.line = find_line(self.circuit, pin)
        self._clock, self._was_read = self.circuit.clock, False
        if mode is not None or pull != NOT_GIVEN or value is not None or others:
            self.init(mode, pull, value=value, **others)

    def __eq__(self, other: object) -> bool:
        """A board has only one object for each pin."""
        return isinstance(other, Pin) and other.line is self.line

    def __hash__(self) -> int:
        return hash(self.line.name)

    def init(
        self,
        mode: "int | None" = None,
        pull: "int | None" = NOT_GIVEN,
        *,
        value: "Any" = None,
        **others: object,
    ) -> None:
        refuse_keywords(self._title, others, self._keywords)
        line, modes = self.line, {self.IN: IN, self.OUT: OUT, self.OPEN_DRAIN: OPEN_DRAIN}
        if mode in modes:
            line.function, line.mode, line.pwm_duty = "GPIO", modes[mode], None
        elif mode == self.ALT:
            raise NotImplementedError(not_modelled("Pin.ALT"))
        elif mode not in (None, NOT_GIVEN):
            raise ValueError("invalid pin mode: %s" % mode)
        elif self.circuit.board.port == "stm32":
            raise TypeError("'mode' argument required")
        line.pull = {self.PULL_UP: PULL_UP, self.PULL_DOWN: PULL_DOWN}.get(pull or 0)
        if line.mode == IN:
            self.circuit.usage.note_input(line.name)
        if value is not None:
            self.value(value)
        line.settle()

    def value(self, level: "Any" = None) -> "int | None":
        self._clock.spin()
        line = self.line
        if level is None:
            if not self._was_read:
                self._was_read = True
                self.circuit.usage.note_watch(line.name)
            return line.level()
        if level and line.output:
            return None
        line.output = 1 if level else 0
        line.settle()
        if line is self.circuit.wire("reset"):
            self.circuit.drive_reset(line.output)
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
        handler: "Any" = NOT_GIVEN,
        trigger: "int | None" = None,
        hard: bool = False,
        **others: object,
    ) -> "Any":
        """With no arguments it changes nothing."""
        refuse_keywords("machine.Pin.irq", others)
        if handler == NOT_GIVEN and trigger is None:
            return self._irq_object()
        line, handler = self.line, None if handler == NOT_GIVEN else handler
        number = line.name[2:]
        if self.has_short_irq_table and int(number) >= 30:
            raise RuntimeError("up to MicroPython 1.28, irq() on GP%s corrupts memory" % number)
        if handler and self.circuit.board.port == "stm32":
            for other in self.circuit.lines.values():
                if other.handler and other is not line and other.name[2:] == number:
                    raise OSError("ExtInt vector %s is already in use" % number)
        line.trigger = IRQ_FALLING | IRQ_RISING if trigger is None else self._edges_of(trigger)
        line.handler, line.handler_argument, line.hard = handler, self, hard
        if handler:
            self.circuit.usage.note_watch(line.name)
        return self._irq_object()

    def _irq_object(self) -> "Any":
        return None

    def _edges_of(self, trigger: int) -> int:
        """From the port's numbers to the circuit's."""
        for edges in (0, IRQ_FALLING, IRQ_RISING, IRQ_FALLING | IRQ_RISING):
            if self._trigger_of(edges) == whole_number(trigger):
                return edges
        raise NotImplementedError(not_modelled("an interrupt on a pin's level"))

    def _trigger_of(self, edges: int) -> int:
        falling = self.IRQ_FALLING if edges & IRQ_FALLING else 0
        return falling | (self.IRQ_RISING if edges & IRQ_RISING else 0)

    def _mode_name(self) -> str:
        is_plain = self.line.function in ("", "GPIO")
        return ("IN", "OUT", "OPEN_DRAIN")[self.line.mode] if is_plain else "ALT"


class Rp2Pin(Pin):
    def __repr__(self) -> str:
        line = self.line
        if not line.name.startswith("GP"):
            return "Pin(%s, mode=%s)" % (line.name, self._mode_name())
        mode, pull = self._mode_name() if line.function else "ALT", line.pull
        if mode == "ALT":  # it keeps the pull that the chip starts with
            pull = PULL_UP if line.function == "I2C" else pull or PULL_DOWN
        text = "Pin(GPIO%s, mode=%s" % (line.name[2:], mode)
        if pull:
            text += ", pull=PULL_UP" if pull == PULL_UP else ", pull=PULL_DOWN"
        return text + (", alt=%s)" % (line.function or 31) if mode == "ALT" else ")")

    def toggle(self) -> None:
        """STM32 has no such method."""
        self.value(not self.line.output)

    def _irq_object(self) -> "Any":
        return Rp2Irq(self)


class PWM(StandIn):
    _title = "machine.PWM"
    circuit: Circuit

    def __init__(self, pin: object, freq: "int | None" = None, **settings: "Any") -> None:
        self._line = find_line(self.circuit, pin)
        if self.circuit.board.port == "stm32" and self._line.name not in STM32_TIMERS:
            raise ValueError("Pin(%s) doesn't have PWM capabilities" % self._line.name[1:])
        if not self._line.name.startswith(("GP", "P")):
            raise ValueError("expecting a regular GPIO Pin")
        self._line.function = "PWM"
        self._inverts = self._has_pulsed = False
        self._width_ns: int | None = None  # if the duty was given so; a new frequency keeps it
        self._set_duty(0)
        self.init(freq, **settings)

    def __repr__(self) -> str:
        slice_number, channel = divmod(int(self._line.name[2:]) & 15, 2)
        return "<PWM slice=%d channel=%d invert=%d>" % (slice_number, channel, self._inverts)

    def init(
        self,
        freq: "int | None" = None,
        *,
        duty_u16: "int | None" = None,
        duty_ns: "int | None" = None,
        invert: object = None,
        **others: object,
    ) -> None:
        refuse_keywords(self._title, others)
        if invert is not None:
            self._inverts = bool(invert)
            self._set_duty(self._duty)
        if freq is not None:
            self.freq(freq)
        if duty_u16 is not None:
            self.duty_u16(duty_u16)
        if duty_ns is not None:
            self.duty_ns(duty_ns)

    def freq(self, hertz: "int | None" = None) -> "int | None":
        if hertz is None:
            return self._line.pwm_hertz
        if whole_number(hertz) < (8 if self.circuit.board.port == "rp2" else 1):
            raise ValueError("freq too small")
        if hertz > 62_500_000:
            raise ValueError("freq too large")
        self._line.pwm_hertz = hertz
        self.circuit.usage.note_pitch(self._line.name, hertz)
        if self._width_ns is not None:
            self.duty_ns(self._width_ns)
        return None

    def duty_u16(self, duty: "int | None" = None) -> "int | None":
        if duty is None:
            return self._duty
        self._width_ns = None
        self._set_duty(duty if type(duty) is int else whole_number(duty))
        return None

    def duty_ns(self, width: "int | None" = None) -> "int | None":
        hertz = self._line.pwm_hertz
        if width is None:
            if self._width_ns is not None and self._duty < _FULL:
                return self._width_ns
            return self._duty * 1_000_000_000 // (_FULL * hertz) if hertz else 0
        self._width_ns = whole_number(width)
        self._set_duty((width * hertz * _FULL + 500_000_000) // 1_000_000_000)
        return None

    def deinit(self) -> None:
        # The counter stops wherever it is. The worst case is a pin that stays high.
        self._line.pwm_duty = _FULL if self._line.pwm_duty else 0

    def _set_duty(self, duty: int) -> None:
        self._duty = duty = duty if 0 <= duty < _FULL else _FULL
        self._line.pwm_duty = _FULL - duty if self._inverts else duty
        if duty and not self._has_pulsed:
            self._has_pulsed = True
            self.circuit.usage.note_pulses(self._line.name)


class TimerChannel(StandIn):
    _title = "pyb.TimerChannel"
    _unmodelled = "callback capture compare pulse_width"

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
    _unmodelled = (
        "BOTH BRK_* CENTER DOWN ENC_* FALLING HIGH IC LOW OC_* PWM_INVERTED RISING UP callback "
        "counter deinit init period prescaler source_freq"
    )
    PWM = 0
    circuit: Circuit

    def __init__(self, number: int, *, freq: "int | None" = None, **others: object) -> None:
        keywords = "brk callback deadtime div hard mode period prescaler tick_hz"
        refuse_keywords(self._title, others, keywords)
        if freq is None:
            raise NotImplementedError(not_modelled("a pyb.Timer without freq"))
        self._number = number
        self._channel: TimerChannel | None = None
        self.freq(freq)

    def __repr__(self) -> str:
        return "Timer(%d, freq=%d)" % (self._number, self.hertz)

    def freq(self, hertz: "int | None" = None) -> "int | None":
        if hertz is None:
            return self.hertz
        if hertz <= 0:
            raise ValueError("must have positive freq")
        self.hertz: int = hertz
        if self._channel:
            self._channel.update()
        return None

    def channel(
        self,
        number: int,
        mode: "int | None" = None,
        *,
        pin: "Pin | None" = None,
        pulse_width: int = 0,
        pulse_width_percent: int = 0,
        **others: object,
    ) -> TimerChannel:
        refuse_keywords("pyb.Timer.channel", others, "callback compare polarity")
        if mode != self.PWM or pin is None or pulse_width:
            raise NotImplementedError(not_modelled("this use of pyb.Timer.channel"))
        timer, channel = STM32_TIMERS.get(pin.line.name, (0, 0))
        if timer != self._number:
            raise ValueError(
                "Pin(%s) doesn't have an af for Timer(%d)" % (pin.line.name[1:], self._number)
            )
        # The wrong channel raises nothing. It just does not reach the pin.
        self._channel = TimerChannel(self, pin.line if channel == number else Line(""))
        self._channel.pulse_width_percent(pulse_width_percent)
        return self._channel
