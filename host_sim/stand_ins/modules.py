"""The modules that belong to one simulated board."""

from host_sim.hardware.boards import BoardFacts
from host_sim.hardware.circuit import Circuit
from host_sim.hardware.clock import PowerCut
from host_sim.stand_ins.analog import ADC
from host_sim.stand_ins.buses import I2C, SPI, SoftI2C, SoftSPI
from host_sim.stand_ins.chance import Random
from host_sim.stand_ins.dates import RTC
from host_sim.stand_ins.flash import Flash, Os
from host_sim.stand_ins.pins import PWM, Rp2Pin, Timer, whole_number
from host_sim.stand_ins.signal import Signal
from host_sim.stand_ins.timing import MachineTimer
from host_sim.stand_ins.timing import Time as Time
from host_sim.stand_ins.uart import UART
from host_sim.stand_ins.unmodelled import StandIn, bound_to, not_modelled
from host_sim.stand_ins.watchdog import WDT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RESET_US = 10_000
_ID_BYTES = {"rp2": 8, "stm32": 12, "esp32": 6}
_MSB_AND_LSB = {"rp2": (1, 0), "stm32": (0, 128), "esp32": (0, 1)}
_RESET_CAUSES = {"PWRON_RESET": 1, "HARD_RESET": 2, "WDT_RESET": 3, "DEEPSLEEP_RESET": 4}
# The clock's speed at power-on, by a part of the name that a board gives itself.
_MEGAHERTZ = {"RP2040": 125, "RP2350": 150, "F405": 168, "F411": 96, "L476": 80, "ESP32": 160}


def _classes_of(port: str) -> "tuple[type, ...]":
    """The other ports' are imported late, to spare Unix MicroPython's heap."""
    if port == "esp32":
        from host_sim.stand_ins import esp32

        return esp32.Pin, esp32.ADC, esp32.I2C, esp32.SPI, esp32.Timer, esp32.PWM
    if port == "stm32":
        from host_sim.stand_ins import stm32

        return stm32.Pin, stm32.ADC, I2C, SPI, stm32.Timer, stm32.PWM
    return Rp2Pin, ADC, I2C, SPI, MachineTimer, PWM


class Machine(StandIn):
    _title = "machine"
    _unmodelled = (
        "ADCBlock ADCWiPy ATTN_0DB CAN Counter DAC DEEPSLEEP DEEPSLEEP_RESET EXT0_WAKE EXT1_WAKE "
        "Encoder HARD_RESET I2CTarget I2S IDLE PIN_WAKE RTC_WAKE SDCard SLEEP SOFT_RESET "
        "TIMER_WAKE TOUCHPAD_WAKE TouchPad ULP_WAKE USBDevice WLAN_WAKE bitstream bootloader "
        "const deepsleep dht_readinto info mem8 mem16 mem32 mem_backup rng sleep soft_reset "
        "time_pulse_us wake_pins wake_reason"
    )

    def __init__(self, circuit: Circuit, version: "tuple[int, int]") -> None:
        self._circuit, self._clock, board = circuit, circuit.clock, circuit.board
        pin, adc, i2c, spi, timer, pwm = _classes_of(board.port)
        for kind in (adc, i2c, SoftI2C, UART, RTC):
            wired = bound_to(kind, circuit=circuit)
            setattr(self, wired.__name__, wired)
        msb, lsb = _MSB_AND_LSB[board.port]
        self.SPI = bound_to(spi, circuit=circuit, MSB=msb, LSB=lsb)
        self.SoftSPI = bound_to(SoftSPI, circuit=circuit, MSB=msb, LSB=lsb)
        is_short = board.port == "rp2" and version < (1, 29)
        self.Pin = bound_to(pin, circuit=circuit, has_short_irq_table=is_short)
        self.Signal = bound_to(Signal, pin_class=self.Pin)
        self.Timer = bound_to(timer, circuit=circuit, running={})
        self.WDT = bound_to(WDT, circuit=circuit, shared=[])
        if version == (1, 24) and board.name in ("esp32-c3", "esp32-s3"):
            pwm = bound_to(pwm, highest_hertz=2446)  # 1.24.0 assumes a faster clock
        if board.port != "stm32" or version >= (1, 28):
            self.PWM = bound_to(pwm, circuit=circuit)
        for name in ("PWRON_RESET", "WDT_RESET") if board.port == "rp2" else _RESET_CAUSES:
            setattr(self, name, _RESET_CAUSES[name])
        speeds = [mhz for chip, mhz in _MEGAHERTZ.items() if chip in board.machine]
        self._hertz = (speeds or [_MEGAHERTZ["F405"]])[0] * 10**6  # for an STM32 that someone adds

    def unique_id(self) -> bytes:
        return self._circuit.serial_number.to_bytes(_ID_BYTES[self._circuit.board.port], "big")

    def idle(self) -> None:
        self._clock.spend(1000 - self._clock.now_us % 1000, True)  # until the next tick

    def lightsleep(self, duration_ms: "int | None" = None) -> None:
        if duration_ms is None:
            raise NotImplementedError(not_modelled("machine.lightsleep without a time"))
        self._clock.spend(max(whole_number(duration_ms), 0) * 1000, True)

    def freq(self, hertz: "int | None" = None, *bus_hertz: int) -> "Any":
        """It is only remembered: code takes as long at any speed."""
        board = self._circuit.board
        if hertz is None:
            if board.port == "stm32":  # the CPU's, and those of its three buses
                slowed = (1, 1, 1, 1) if "L476" in board.machine else (1, 1, 4, 2)
                return tuple([self._hertz // divider for divider in slowed])
            return self._hertz
        megahertz = whole_number(hertz) // 1_000_000
        if board.port == "esp32":
            allowed = (20, 40, 80, 160) if "C3" in board.machine else (20, 40, 80, 160, 240)
            if megahertz not in allowed:
                raise ValueError("frequency must be %sMHz" % "MHz, ".join(map(str, allowed)))
        elif not 16 <= megahertz <= 420:
            raise ValueError("cannot change frequency")
        self._hertz = hertz
        return None

    def reset_cause(self) -> int:
        return _RESET_CAUSES[self._circuit.reset_cause]

    def disable_irq(self) -> int:
        were_off, self._clock.interrupts_on = not self._clock.interrupts_on, False
        return int(were_off)

    def enable_irq(self, were_off: int = 0) -> None:
        self._clock.interrupts_on = not were_off

    def reset(self) -> None:
        self._clock.spend(_RESET_US)
        by_watchdog = self._circuit.board.port == "rp2"  # which has no other way
        self._circuit.reset_chip("WDT_RESET" if by_watchdog else "HARD_RESET")
        raise PowerCut


class Pyb(StandIn):
    _title = "pyb"
    _unmodelled = (
        "ADC ADCAll Accel CAN DAC ExtInt Flash I2C LCD LED Pin RTC SD SDCard SPI Servo Switch "
        "UART USB_* bootloader country delay disable_irq elapsed_* enable_irq fault_debug freq "
        "hard_reset have_cdc hid* info main micros millis mount pwm repl_* rng servo standby stop "
        "sync timerchannel udelay unique_id wfi"
    )

    def __init__(self, circuit: Circuit) -> None:
        self.Timer = bound_to(Timer, circuit=circuit)
        self.usb_modes: list[str] = []
        if circuit.board.has_usb:
            self.usb_mode = self.usb_modes.append


class BoardOs(Os, StandIn):
    _title = "os"
    _unmodelled = "Vfs* dupterm dupterm_notify mkdir mount rmdir sep umount"

    def __init__(
        self, flash: Flash, board: BoardFacts, version: "tuple[int, int]", seed: int = 0
    ) -> None:
        super().__init__(flash, board, version)
        self._noise = Random(~seed)

    def urandom(self, n: int) -> bytes:
        return bytes([self._noise.getrandbits(8) for _ in range(n)])


def with_old_names(modules: "dict[str, Any]") -> "dict[str, Any]":
    """The same, and also under names such as `utime`."""
    modules = dict(modules)
    for name in (
        "array", "asyncio", "binascii", "collections", "errno", "hashlib", "heapq", "io", "json",
        "machine", "os", "random", "re", "struct", "sys", "time",
    ):  # fmt: skip
        if name in modules:
            modules["u" + name] = modules[name]
    return modules
