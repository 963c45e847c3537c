"""The `machine`, `pyb` and `time` modules of one simulated board."""

from host_sim.circuit import Circuit
from host_sim.clock import Clock, PowerCut
from host_sim.stand_ins.buses import I2C, SPI, SoftI2C
from host_sim.stand_ins.pins import PWM, Pin, Timer, whole_number

_TICKS_MASK = (1 << 30) - 1
_TICKS_HALF = 1 << 29


def _wired_to(circuit: Circuit, base: type) -> type:
    return type(base.__name__, (base,), {"circuit": circuit})


class Machine:
    def __init__(self, circuit: Circuit, version: "tuple[int, int]") -> None:
        self._clock = circuit.clock
        self.Pin = _wired_to(circuit, Pin)
        self.I2C = _wired_to(circuit, I2C)
        self.SoftI2C = _wired_to(circuit, SoftI2C)
        self.SPI = _wired_to(circuit, SPI)
        if circuit.board.port == "rp2" or version >= (1, 28):
            self.PWM = _wired_to(circuit, PWM)

    def idle(self) -> None:
        self._clock.spend(1000, True)

    def reset(self) -> None:
        raise PowerCut


class Pyb:
    def __init__(self, circuit: Circuit) -> None:
        self.Timer = _wired_to(circuit, Timer)
        self.usb_modes: list[str] = []
        if circuit.board.has_usb:
            self.usb_mode = self.usb_modes.append


class Time:
    """Ticks wrap at 2^30, as on a board."""

    def __init__(self, clock: Clock, first_tick_ms: int) -> None:
        self._clock = clock
        self._first_tick_ms = first_tick_ms

    def ticks_ms(self) -> int:
        return self._clock.now_us // 1000 + self._first_tick_ms & _TICKS_MASK

    def ticks_us(self) -> int:
        return self._clock.now_us + self._first_tick_ms * 1000 & _TICKS_MASK

    def ticks_diff(self, end: int, start: int) -> int:
        return (end - start + _TICKS_HALF & _TICKS_MASK) - _TICKS_HALF

    def ticks_add(self, ticks: int, delta: int) -> int:
        if not -_TICKS_HALF < whole_number(delta) < _TICKS_HALF:
            raise OverflowError("ticks interval overflow")
        return ticks + delta & _TICKS_MASK

    def sleep_ms(self, duration: int) -> None:
        # A board sleeps until its millisecond count has risen by that much.
        self._clock.spend(max(whole_number(duration) * 1000 - self._clock.now_us % 1000, 0), True)

    def sleep_us(self, duration: int) -> None:
        self._clock.spend(whole_number(duration))

    def sleep(self, seconds: float) -> None:
        self.sleep_ms(int(seconds * 1000))
