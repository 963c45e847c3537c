"""The parts of `machine` that the ESP32 port has in a way of its own."""

from host_sim.hardware.circuit import IN, IRQ_FALLING, IRQ_RISING, Circuit, Line
from host_sim.stand_ins import analog, buses, pins, timing
from host_sim.stand_ins.pins import find_line, whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.stand_ins.buses import Buffer

_ENODEV = 19
_ONE_VOLT = 19859  # of 65535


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
    _unmodelled = "DRIVE_0 DRIVE_1 DRIVE_2 DRIVE_3 WAKE_HIGH WAKE_LOW board toggle"

    def init(self, mode: int, pull: "int | None" = None, *, value: "Any" = None) -> None:
        has_pulls = self.line.name not in self.circuit.board.inputs_only
        _usable_line(self.circuit, self, mode != IN)
        super().init(mode, pull if has_pulls else None, value=value)

    def irq(  # type: ignore[override]
        self, handler: "Any" = None, trigger: int = IRQ_FALLING | IRQ_RISING, *, wake: object = None
    ) -> None:
        super().irq(handler, trigger)


class PWM(pins.PWM):
    _unmodelled = "duty duty_ns init"
    highest_hertz = 40_000_000

    def __init__(self, pin: object, freq: int = 5000, *, duty_u16: int = 32768) -> None:
        """Unlike the other ports', it sounds at once."""
        _usable_line(self.circuit, pin, True)
        super().__init__(pin, freq=freq, duty_u16=duty_u16)

    def freq(self, hertz: "int | None" = None) -> "int | None":
        if hertz is not None and not 0 < whole_number(hertz) <= 40_000_000:
            raise ValueError("frequency must be from 1Hz to 40MHz")
        if hertz is not None and hertz > self.highest_hertz:
            raise ValueError("unreachable frequency %d" % hertz)
        return super().freq(hertz)

    def duty_u16(self, duty: "int | None" = None) -> "int | None":
        if duty is not None and not 0 <= whole_number(duty) <= 65535:
            raise ValueError("duty_u16 must be from 0 to 65535")
        return super().duty_u16(duty)


class ADC(analog.ADC):
    """With no `atten` it reads up to 1 V only, as in MicroPython 1.22."""

    _unmodelled = "ATTN_2_5DB ATTN_6DB block init read read_uv width"
    ATTN_0DB, ATTN_11DB = 0, 3

    def __init__(self, pin: object, *, atten: int = ATTN_0DB) -> None:
        self._line = find_line(self.circuit, pin)
        if self._line.name not in self.circuit.board.adc_pins:
            raise ValueError("invalid pin")
        self.atten(atten)

    def atten(self, atten: int) -> None:
        self._full_scale = 65535 if atten == self.ATTN_11DB else _ONE_VOLT

    def read_u16(self) -> int:
        return min(super().read_u16() * 65535 // self._full_scale, 65535)


class I2C(buses.I2C):
    def __init__(
        self, bus: int, *, scl: object = None, sda: object = None, freq: int = 400_000
    ) -> None:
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
            raise OSError(_ENODEV, "ENODEV")
        return len(data)


class SPI(buses.SPI):
    def __init__(
        self,
        bus: int,
        baudrate: int = 500_000,
        *,
        polarity: int = 0,
        phase: int = 0,
        sck: object = None,
        mosi: object = None,
        miso: object = None,
    ) -> None:
        """A bus whose pins are not named does not reach the panel."""
        circuit = self.circuit
        if bus not in ((1,) if _is_c3(circuit) else (1, 2)):
            raise ValueError("SPI(%s) doesn't exist" % bus)
        lines = [_usable_line(circuit, pin, True) for pin in (sck, mosi) if pin is not None]
        if miso is not None:
            _usable_line(circuit, miso, False).reset()
        self._wired = lines == [circuit.wire("sck"), circuit.wire("mosi")]
        self.init(baudrate=baudrate, polarity=polarity, phase=phase)

    def write(self, data: "Buffer") -> None:
        if not len(data):
            raise ValueError("buffer too short")
        super().write(data)


class Timer(timing.MachineTimer):
    def __init__(self, number: int, **settings: "Any") -> None:
        if whole_number(number) >= (2 if _is_c3(self.circuit) else 4):
            raise ValueError("Timer(%d) doesn't exist" % number)
        super().__init__(-1, **settings)

    def init(self, **settings: "Any") -> None:
        if settings.get("hard"):
            raise ValueError("hard Timers are not implemented")
        super().init(**settings)
