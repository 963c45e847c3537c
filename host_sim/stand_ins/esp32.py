"""The parts of `machine` that the ESP32 port has in a way of its own."""

from host_sim.hardware.circuit import PULL_DOWN, PULL_UP, Circuit, Line
from host_sim.stand_ins import analog, buses, pins, timing
from host_sim.stand_ins.error_numbers import os_error
from host_sim.stand_ins.pin_irq import Esp32Irq
from host_sim.stand_ins.pins import NOT_GIVEN, find_line, whole_number
from host_sim.stand_ins.unmodelled import not_modelled, refuse_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.stand_ins.buses import Buffer

_ENODEV = 19
_USUAL_HERTZ = 5000
_FULL_SCALE_MV = (1000, 1340, 2000, 3300)  # by attenuation
_USUAL_SPI = {
    "esp32": ((14, 13), (18, 23)),
    "esp32-c3": ((6, 7),),
    "esp32-s3": ((12, 11), (36, 35)),
}


def _is_c3(circuit: Circuit) -> bool:
    """It has one bus of each kind, and two timers."""
    return circuit.board.name == "esp32-c3"


def _usable_line(circuit: Circuit, pin: object, as_output: bool) -> Line:
    line = find_line(circuit, pin)
    if circuit.board.reserved.get(line.name) == "the flash chip":
        raise RuntimeError("%s belongs to the flash chip; a board would crash" % line.name)
    if as_output and line.name in circuit.board.inputs_only:
        raise ValueError("pin can only be input")
    return line


class Pin(pins.Pin):
    _unmodelled = pins.Pin._unmodelled + " WAKE_HIGH WAKE_LOW"
    _keywords = "drive hold"
    IN, OUT, OPEN_DRAIN = 1, 3, 7
    PULL_DOWN, PULL_UP = 1, 2
    IRQ_RISING, IRQ_FALLING = 1, 2

    def __repr__(self) -> str:
        return "Pin(%s)" % self.line.name[4:]

    def init(
        self,
        mode: "int | None" = None,
        pull: "int | None" = NOT_GIVEN,
        *,
        value: "Any" = None,
        **others: object,
    ) -> None:
        _usable_line(self.circuit, self, mode in (self.OUT, self.OPEN_DRAIN))
        if pull == NOT_GIVEN:
            pull = {PULL_UP: self.PULL_UP, PULL_DOWN: self.PULL_DOWN}.get(self.line.pull or 0)
        if mode == 2:  # the chip's own number for an output that cannot be read
            mode = self.OUT
        has_pulls = self.line.name not in self.circuit.board.inputs_only
        super().init(mode, pull if has_pulls else None, value=value, **others)

    def irq(  # type: ignore[override]
        self,
        handler: "Any" = NOT_GIVEN,
        trigger: "int | None" = None,
        wake: object = None,
        **others: object,
    ) -> "Any":
        refuse_keywords("machine.Pin.irq", others)
        return super().irq(handler, trigger)

    def toggle(self) -> None:
        self.value(not self.line.output)

    def _irq_object(self) -> "Any":
        return Esp32Irq(self)


class PWM(pins.PWM):
    highest_hertz = 40_000_000

    def __init__(self, pin: object, freq: int = _USUAL_HERTZ, **settings: "Any") -> None:
        """Unlike the other ports', it sounds at once."""
        _usable_line(self.circuit, pin, True)
        self._is_active = False
        super().__init__(pin, freq, **settings)
        if freq == _USUAL_HERTZ:  # which the program did not choose, so it is no sign of a tune
            self.circuit.usage.pitches.get(self._line.name, set()).discard(freq)

    def __repr__(self) -> str:
        state = ", freq=%d, duty_u16=%d" % (self._line.pwm_hertz, self._duty)
        return "PWM(Pin(%s)%s)" % (self._line.name[4:], state if self._is_active else "")

    def init(self, freq: "int | None" = None, **settings: "Any") -> None:
        if "lightsleep" in settings:
            raise NotImplementedError(not_modelled("machine.PWM's argument lightsleep"))
        if not (self._is_active or any([name.startswith("duty") for name in settings])):
            settings["duty_u16"] = 32768
        self._is_active, duty = True, settings.pop("duty", None)
        super().init(freq, **settings)
        self.duty(duty)

    def deinit(self) -> None:
        self._is_active, self._line.pwm_duty = False, 0

    def freq(self, hertz: "int | None" = None) -> "int | None":
        self._check_active()
        if hertz is not None and not 0 < whole_number(hertz) <= 40_000_000:
            raise ValueError("frequency must be from 1Hz to 40MHz")
        if hertz is not None and hertz > self.highest_hertz:
            raise ValueError("unreachable frequency %d" % hertz)
        return super().freq(hertz)

    def duty(self, duty: "int | None" = None) -> "int | None":
        """In 10 bits."""
        self._check_active()
        if duty is None:
            return self._duty >> 6
        if not 0 <= whole_number(duty) <= 1023:
            raise ValueError("duty must be from 0 to 1023")
        return self.duty_u16(65535 if duty == 1023 else duty << 6)

    def duty_u16(self, duty: "int | None" = None) -> "int | None":
        self._check_active()
        if duty is not None and not 0 <= whole_number(duty) <= 65535:
            raise ValueError("duty_u16 must be from 0 to 65535")
        return super().duty_u16(duty)

    def duty_ns(self, width: "int | None" = None) -> "int | None":
        self._check_active()
        return super().duty_ns(width)

    def _check_active(self) -> None:
        if not self._is_active:
            raise RuntimeError("PWM is inactive")


class ADC(analog.ADC):
    """With no `atten` it reads up to 1 V only, as in MicroPython 1.22."""

    _unmodelled = "CORE_VBAT CORE_VREF VREF WIDTH_13BIT block deinit"
    ATTN_0DB, ATTN_2_5DB, ATTN_6DB, ATTN_11DB = 0, 1, 2, 3
    WIDTH_9BIT, WIDTH_10BIT, WIDTH_11BIT, WIDTH_12BIT = 9, 10, 11, 12

    def __init__(self, pin: object, *, atten: int = ATTN_0DB, **others: object) -> None:
        self._line = find_line(self.circuit, pin)
        if self._line.name not in self.circuit.board.adc_pins:
            raise ValueError("invalid pin")
        self._bits = 12
        self.init(atten=atten, **others)

    def __repr__(self) -> str:
        return "ADC(Pin(%s), atten=%d)" % (self._line.name[4:], self._atten)

    def init(self, *, atten: "int | None" = None, **others: object) -> None:
        refuse_keywords(self._title, others)
        if atten is not None:
            self.atten(atten)

    def atten(self, atten: int) -> None:
        if not self.ATTN_0DB <= whole_number(atten) <= self.ATTN_11DB:
            raise ValueError("invalid attenuation")
        self._atten = atten

    def width(self, bits: int) -> None:
        if not self.WIDTH_9BIT <= whole_number(bits) <= self.WIDTH_12BIT:
            raise ValueError("invalid bit-width")
        self._bits = bits

    def read_u16(self) -> int:
        return min(super().read_u16() * 3300 // _FULL_SCALE_MV[self._atten], 65535)

    def read(self) -> int:
        return self.read_u16() >> 16 - self._bits

    def read_uv(self) -> int:
        return self.read_u16() * _FULL_SCALE_MV[self._atten] // 65535 * 1000


class I2C(buses.I2C):
    def _open(self, bus: int, scl: object, sda: object, freq: int) -> None:
        circuit = self.circuit
        if bus not in ((0,) if _is_c3(circuit) else (0, 1)):
            raise ValueError("I2C(%s) doesn't exist" % bus)
        usual = ((18, 19), (25, 26)) if circuit.board.name == "esp32" else ((9, 8), (9, 8))
        clock = _usable_line(circuit, usual[bus][0] if scl is None else scl, True)
        self._attach(
            clock, _usable_line(circuit, usual[bus][1] if sda is None else sda, True), freq
        )

    def writeto(self, address: int, data: "Buffer", stop: bool = True) -> int:
        """It gives no short count."""
        if super().writeto(address, data) < len(data):
            raise os_error(_ENODEV)
        return len(data)


class SPI(buses.SPI):
    def _open(self, bus: int, sck: object, mosi: object, miso: object) -> "list[Line]":
        circuit = self.circuit
        if bus not in ((1,) if _is_c3(circuit) else (1, 2)):
            raise ValueError("SPI(%s) doesn't exist" % bus)
        usual = _USUAL_SPI[circuit.board.name][bus - 1]
        lines = [
            _usable_line(circuit, usual[place] if pin is None else pin, True)
            for place, pin in enumerate((sck, mosi))
        ]
        if miso not in (None, NOT_GIVEN):
            lines.append(_usable_line(circuit, miso, False))
            lines[-1].reset()
        return lines

    def write(self, data: "Buffer") -> None:
        if not len(data):
            raise ValueError("buffer too short")
        super().write(data)


class Timer(timing.MachineTimer):
    _unmodelled = "value"
    running: "dict[int, Timer]"  # by number, since the chip has only one of each

    def __init__(self, number: int, **settings: "Any") -> None:
        if whole_number(number) >= (2 if _is_c3(self.circuit) else 4):
            raise ValueError("Timer(%d) doesn't exist" % number)
        self._number = number
        super().__init__(-1, **settings)

    def __repr__(self) -> str:
        period_ms = self._period_us // 1000
        return "Timer(%d, mode=%s, period=%d)" % (self._number, self._mode_name(), period_ms)

    def init(self, **settings: "Any") -> None:
        if settings.get("hard"):
            raise ValueError("hard Timers are not implemented")
        super().init(**settings)
        self.running[self._number] = self

    def deinit(self) -> None:
        if self._number in self.running:
            timing.MachineTimer.deinit(self.running.pop(self._number))
