"""machine.I2C, SoftI2C and SPI. Transfers reach the panel's model and take virtual time."""

from host_sim.hardware.circuit import Circuit, Line
from host_sim.stand_ins.error_numbers import timed_out
from host_sim.stand_ins.pins import find_line, whole_number
from host_sim.stand_ins.unmodelled import StandIn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Buffer = bytes | bytearray | memoryview

_EIO, _ENODEV = 5, 19
_TIMEOUT_US = 50_000


class SoftI2C(StandIn):
    _title = "machine.I2C"
    _unmodelled = "init readfrom_mem readfrom_mem_into readinto writeto_mem"
    _timeout_us = _TIMEOUT_US
    circuit: Circuit

    def __init__(
        self, scl: object, sda: object, *, freq: int = 400_000, timeout: int = _TIMEOUT_US
    ) -> None:
        self._timeout_us = timeout
        self._addressed: bool | None = False  # None between a START and the address
        self._attach(find_line(self.circuit, scl), find_line(self.circuit, sda), freq)

    def _attach(self, scl: Line, sda: Line, hertz: int) -> None:
        self._wired = scl is self.circuit.wire("scl") and sda is self.circuit.wire("sda")
        self._hertz = whole_number(hertz)
        self._no_answer = _ENODEV
        self._longest = 1 << 20
        self._wedges = self._wedged = False

    def start(self) -> None:
        self._addressed = None

    def write(self, data: "Buffer") -> int:
        """Like the real one, it stops after the first byte that is not acknowledged."""
        circuit, panel = self.circuit, self.circuit.panel
        if circuit.bus_shorted:
            self._time_out()
        for count in range(len(data)):
            byte = data[count]
            circuit.spend_on_bus(1, 9, self._hertz)
            if self._wired and circuit.sda_is_held:
                circuit.hold_sda(False)
                self._addressed = False
            if self._addressed is None:
                self._addressed = heard = self._is_heard(byte >> 1)
            else:
                heard = self._addressed and panel.i2c_write(byte)
            if not (heard and panel.acknowledges):
                return count
        return len(data)

    def stop(self) -> None:
        self._addressed = False

    def scan(self) -> "list[int]":
        self.circuit.clock.spin()
        return [address for address in range(0x08, 0x78) if self._answers(address)]

    def writeto(self, address: int, data: "Buffer", stop: bool = True) -> int:
        self._start(address)
        acknowledged = 0
        for byte in data:
            if acknowledged == self._longest:
                self.circuit.spend_on_bus(acknowledged + 1, 9, self._hertz)
                raise OSError(timed_out(self.circuit.board.port), "ETIMEDOUT")
            if not self.circuit.panel.i2c_write(byte):
                break
            acknowledged += 1
        self.circuit.spend_on_bus(acknowledged + 1, 9, self._hertz)
        return acknowledged

    def writevto(self, address: int, vector: "Iterable[Buffer]", stop: bool = True) -> int:
        return self.writeto(address, b"".join([bytes(part) for part in vector]))

    def readfrom_into(self, address: int, buffer: bytearray, stop: bool = True) -> None:
        self._start(address)
        for index in range(len(buffer)):
            buffer[index] = self.circuit.panel.i2c_read()
        self.circuit.spend_on_bus(len(buffer) + 1, 9, self._hertz)

    def readfrom(self, address: int, count: int, stop: bool = True) -> bytes:
        buffer = bytearray(count)
        self.readfrom_into(address, buffer)
        return bytes(buffer)

    def _is_heard(self, address: int) -> bool:
        circuit = self.circuit
        return self._wired and circuit.panel_is_awake() and circuit.panel.i2c_start(address)

    def _answers(self, address: int) -> bool:
        return self._is_heard(address) and self.circuit.panel.acknowledges

    def _time_out(self) -> None:
        self._wedged = self._wedges
        self.circuit.clock.spend(self._timeout_us)
        raise OSError(timed_out(self.circuit.board.port), "ETIMEDOUT")

    def _start(self, address: int) -> None:
        if self.circuit.bus_shorted or self.circuit.sda_is_held or self._wedged:
            self._time_out()
        if not self._answers(address):
            self.circuit.spend_on_bus(1, 9, self._hertz)
            raise OSError(self._no_answer, "EIO" if self._no_answer == _EIO else "ENODEV")


class I2C(SoftI2C):
    def __init__(
        self, bus: int, *, scl: object = None, sda: object = None, freq: int = 400_000
    ) -> None:
        board, lines = self.circuit.board, self.circuit.lines
        if bus not in (board.i2c or (0, 1)):
            raise ValueError("I2C(%s) doesn't exist" % bus)
        if board.port == "stm32":
            if scl is not None or sda is not None:
                raise ValueError("explicit choice of scl/sda is not implemented")
            if "F4" in board.machine and freq > 336_000:
                freq = 336_000
            self._attach(lines[board.i2c[bus][0]], lines[board.i2c[bus][1]], freq)
            self._wedges = "F4" in board.machine  # after a timeout, until it is made anew
            return
        clock = find_line(self.circuit, (5, 7)[bus] if scl is None else scl)
        data = find_line(self.circuit, (4, 6)[bus] if sda is None else sda)
        if int(clock.name[2:]) & 3 != bus << 1 | 1:
            raise ValueError("bad SCL pin")
        if int(data.name[2:]) & 3 != bus << 1:
            raise ValueError("bad SDA pin")
        self._attach(clock, data, freq)
        self._no_answer = _EIO
        self._longest = freq // 1000 * _TIMEOUT_US // 9000  # rp2 times the whole transfer

    def start(self) -> None:
        raise OSError("I2C operation not supported")

    stop = start

    def write(self, data: "Buffer") -> int:
        raise OSError("I2C operation not supported")


class SPI(StandIn):
    _title = "machine.SPI"
    _unmodelled = "deinit read readinto write_readinto"
    circuit: Circuit

    def __init__(
        self,
        bus: int,
        baudrate: int = 1_000_000,
        *,
        polarity: int = 0,
        phase: int = 0,
        sck: object = None,
        mosi: object = None,
        miso: object = None,
    ) -> None:
        board = self.circuit.board
        if bus not in (board.spi or (0, 1)):
            raise ValueError("SPI(%s) doesn't exist" % bus)
        if board.port == "stm32":
            if not (sck is mosi is miso is None):
                raise ValueError("explicit choice of sck/mosi/miso is not implemented")
            clock, data = (self.circuit.lines[name] for name in board.spi[bus][:2])
        else:
            clock = self._rp2_line("SCK", sck, (18, 10)[bus], bus << 3 | 2)
            data = self._rp2_line("MOSI", mosi, (19, 11)[bus], bus << 3 | 3)
            self._rp2_line("MISO", miso, (16, 8)[bus], bus << 3).reset()  # the bus takes it over
        self._wired = clock is self.circuit.wire("sck") and data is self.circuit.wire("mosi")
        self.init(baudrate=baudrate, polarity=polarity, phase=phase)

    def init(self, baudrate: "int | None" = None, *, polarity: int = 0, phase: int = 0) -> None:
        if baudrate is not None:
            self._hertz = whole_number(baudrate)
        self._readable = polarity == phase  # the panel takes a bit at the clock's rising edge

    def write(self, data: "Buffer") -> None:
        circuit = self.circuit
        if not len(data) and circuit.board.port == "stm32":
            raise OSError(_EIO, "EIO")
        dc, cs = circuit.wire("dc"), circuit.wire("cs")
        selected = self._readable and (cs is None or not cs.level())
        if self._wired and dc and selected and circuit.panel.plugged and circuit.panel_is_awake():
            for byte in data:
                circuit.panel.take(byte, dc.level() == 1)
        circuit.spend_on_bus(len(data), 8, self._hertz)

    def _rp2_line(self, role: str, pin: object, default: int, pattern: int) -> Line:
        line = find_line(self.circuit, default if pin is None else pin)
        if int(line.name[2:]) & 11 != pattern:
            raise ValueError("bad %s pin" % role)
        return line
