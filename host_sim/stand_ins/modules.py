"""The modules that belong to one simulated board."""

from host_sim.hardware.circuit import Circuit
from host_sim.hardware.clock import PowerCut
from host_sim.stand_ins.analog import ADC
from host_sim.stand_ins.buses import I2C, SPI, SoftI2C
from host_sim.stand_ins.flash import Os
from host_sim.stand_ins.pins import PWM, Pin, Rp2Pin, Timer, whole_number
from host_sim.stand_ins.timing import MachineTimer
from host_sim.stand_ins.timing import Time as Time
from host_sim.stand_ins.uart import UART
from host_sim.stand_ins.unmodelled import StandIn, not_modelled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RESET_US = 10_000
_ID_BYTES = {"rp2": 8, "stm32": 12, "esp32": 6}


def _wired_to(circuit: Circuit, base: type) -> type:
    return type(base.__name__, (base,), {"circuit": circuit})


class Machine(StandIn):
    _title = "machine"
    _unmodelled = (
        "I2S I2CTarget PWRON_RESET RTC Signal SoftSPI USBDevice WDT WDT_RESET bitstream "
        "bootloader deepsleep dht_readinto mem8 mem16 mem32 reset_cause soft_reset time_pulse_us"
    )

    def __init__(self, circuit: Circuit, version: "tuple[int, int]") -> None:
        self._circuit, self._clock = circuit, circuit.clock
        self._on_rp2 = circuit.board.port == "rp2"
        kinds: tuple[type, ...] = (
            Rp2Pin if self._on_rp2 else Pin,
            ADC,
            I2C,
            SPI,
            MachineTimer,
            PWM,
        )
        if circuit.board.port == "esp32":
            from host_sim.stand_ins import esp32  # late, to spare Unix MicroPython's heap

            kinds = (esp32.Pin, esp32.ADC, esp32.I2C, esp32.SPI, esp32.Timer, esp32.PWM)
        wired: list[Any] = [_wired_to(circuit, kind) for kind in kinds]
        self.Pin, self.ADC, self.I2C, self.SPI, self.Timer, pwm = wired
        if version == (1, 24) and circuit.board.name in ("esp32-c3", "esp32-s3"):
            pwm.highest_hertz = 2446  # 1.24.0 assumes a faster clock
        self.Pin.has_short_irq_table = self._on_rp2 and version < (1, 29)
        self.SoftI2C = _wired_to(circuit, SoftI2C)
        self.UART = _wired_to(circuit, UART)
        if circuit.board.port != "stm32" or version >= (1, 28):
            self.PWM = pwm

    def unique_id(self) -> bytes:
        return self._circuit.serial_number.to_bytes(_ID_BYTES[self._circuit.board.port], "big")

    def idle(self) -> None:
        self._clock.spend(1000 - self._clock.now_us % 1000, True)  # until the next tick

    def lightsleep(self, duration_ms: "int | None" = None) -> None:
        if duration_ms is None:
            raise NotImplementedError(not_modelled("machine.lightsleep without a time"))
        self._clock.spend(max(whole_number(duration_ms), 0) * 1000, True)

    def freq(self, hertz: "int | None" = None) -> int:
        if hertz is not None or not self._on_rp2:
            raise NotImplementedError(not_modelled("this use of machine.freq"))
        return 125_000_000

    def disable_irq(self) -> int:
        were_off, self._clock.interrupts_on = not self._clock.interrupts_on, False
        return int(were_off)

    def enable_irq(self, were_off: int = 0) -> None:
        self._clock.interrupts_on = not were_off

    def reset(self) -> None:
        self._clock.spend(_RESET_US)
        self._clock.cut_power()
        raise PowerCut


class Pyb(StandIn):
    _title = "pyb"
    _unmodelled = (
        "ADC ADCAll ExtInt Flash I2C LED Pin RTC SPI Switch UART country delay elapsed_micros "
        "elapsed_millis freq hard_reset info main micros millis repl_uart udelay wfi"
    )

    def __init__(self, circuit: Circuit) -> None:
        self.Timer = _wired_to(circuit, Timer)
        self.usb_modes: list[str] = []
        if circuit.board.has_usb:
            self.usb_mode = self.usb_modes.append


class BoardOs(Os, StandIn):
    _title = "os"
    _unmodelled = (
        "VfsFat VfsLfs2 chdir dupterm ilistdir listdir mkdir mount rename rmdir "
        "umount unlink urandom"
    )


def with_old_names(modules: "dict[str, Any]") -> "dict[str, Any]":
    """The same, and also under names such as `utime`."""
    modules = dict(modules)
    for name in (
        "array", "binascii", "collections", "errno", "hashlib", "heapq", "io", "json", "machine",
        "os", "random", "re", "struct", "sys", "time",
    ):  # fmt: skip
        if name in modules:
            modules["u" + name] = modules[name]
    return modules
