"""machine.I2C and SPI, hard and soft. Transfers reach the panel's model and take virtual time."""

from host_sim.hardware.circuit import OUT, Circuit, Line
from host_sim.stand_ins.error_numbers import os_error, timed_out
from host_sim.stand_ins.pins import NOT_GIVEN, find_line, whole_number
from host_sim.stand_ins.unmodelled import StandIn, not_modelled, refuse_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    Buffer = bytes | bytearray | memoryview

_EIO, _ENODEV = 5, 19
_TIMEOUT_US = 50_000
_OF_BYTES = (bytes, bytearray, memoryview)


def _bytes_of(data: "Buffer | str") -> "Buffer":
    """On a board, text and arrays are buffers too."""
    if isinstance(data, _OF_BYTES):  # no copy, since the game is tested with the heap locked
        return data
    return data.encode() if isinstance(data, str) else bytes(memoryview(data))


def _name_of(line: Line, circuit: Circuit) -> object:
    """As a bus shows it in its repr."""
    return line.name[1:] if circuit.board.port == "stm32" else circuit.board.pin_id(line.name)


class SoftI2C(StandIn):
    _title = "machine.SoftI2C"
    _unmodelled = "deinit init readinto"
    _timeout_us = _TIMEOUT_US
    circuit: Circuit

    def __init__(
        self, scl: object, sda: object, *, freq: int = 400_000, timeout: int = _TIMEOUT_US
    ) -> None:
        self._timeout_us = timeout
        self._addressed: bool | None = False  # None between a START and the address
        self._attach(find_line(self.circuit, scl), find_line(self.circuit, sda), freq)

    def __repr__(self) -> str:
        return "SoftI2C(%s, freq=%d)" % (self._pins_text(), self._hertz)

    def _pins_text(self) -> str:
        names = [_name_of(line, self.circuit) for line in (self._scl, self._sda)]
        return "scl=%s, sda=%s" % tuple(names)

    def _attach(self, scl: Line, sda: Line, hertz: int) -> None:
        self._scl, self._sda = scl, sda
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
        for byte in _bytes_of(data):
            if acknowledged == self._longest:
                self.circuit.usage.too_slow_hertz = self._hertz
                self.circuit.spend_on_bus(acknowledged + 1, 9, self._hertz)
                raise os_error(timed_out(self.circuit.board.port))
            if not self.circuit.panel.i2c_write(byte):
                break
            acknowledged += 1
        self.circuit.spend_on_bus(acknowledged + 1, 9, self._hertz)
        return acknowledged

    def writevto(self, address: int, vector: "Iterable[Buffer]", stop: bool = True) -> int:
        return self.writeto(address, b"".join([bytes(_bytes_of(part)) for part in vector]))

    def writeto_mem(self, address: int, place: int, data: "Buffer", *, addrsize: int = 8) -> None:
        self.writevto(address, (place.to_bytes(addrsize // 8, "big"), data))

    def readfrom_mem(self, address: int, place: int, count: int, *, addrsize: int = 8) -> bytes:
        self.writeto_mem(address, place, b"", addrsize=addrsize)
        return self.readfrom(address, count)

    def readfrom_mem_into(
        self, address: int, place: int, buffer: bytearray, *, addrsize: int = 8
    ) -> None:
        buffer[:] = self.readfrom_mem(address, place, len(buffer), addrsize=addrsize)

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
        if not self._wired:
            circuit.usage.note_i2c(self._sda.name, self._scl.name)
        return self._wired and circuit.panel_is_awake() and circuit.panel.i2c_start(address)

    def _answers(self, address: int) -> bool:
        return self._is_heard(address) and self.circuit.panel.acknowledges

    def _time_out(self) -> None:
        self._wedged = self._wedges
        self.circuit.clock.spend(self._timeout_us)
        raise os_error(timed_out(self.circuit.board.port))

    def _start(self, address: int) -> None:
        if self.circuit.bus_shorted or self.circuit.sda_is_held or self._wedged:
            self._time_out()
        if not self._answers(address):
            self.circuit.usage.note_silence(address)
            self.circuit.spend_on_bus(1, 9, self._hertz)
            raise os_error(self._no_answer)


class I2C(SoftI2C):
    _title = "machine.I2C"

    def __init__(self, bus: "int | None" = None, *more: "Any", **settings: "Any") -> None:
        port = self.circuit.board.port
        self._bus = bus = settings.pop("id", bus)
        self._is_soft = port != "rp2" and bus in (None, -1)  # as old tutorials ask for one
        if self._is_soft and (more or "scl" in settings):
            super().__init__(*more, **settings)
            return
        if len(more) > (port == "rp2"):
            raise TypeError("extra positional arguments given")
        self._bus, self._is_soft = bus or 0, False
        self._timeout_us = settings.pop("timeout", _TIMEOUT_US)
        scl, sda = settings.pop("scl", None), settings.pop("sda", None)
        freq = settings.pop("freq", more[0] if more else 400_000)
        refuse_keywords(self._title, settings, "timingr")
        self._open(self._bus, scl, sda, freq)
        self._scl.function = self._sda.function = "I2C"

    def __repr__(self) -> str:
        if self._is_soft:
            return super().__repr__()
        port, pins, freq = self.circuit.board.port, self._pins_text(), "freq=%d" % self._hertz
        parts = (freq, pins) if port == "rp2" else (pins, freq)
        timeout = "" if port == "stm32" else ", timeout=%d" % self._timeout_us
        return "I2C(%d, %s%s)" % (self._bus, ", ".join(parts), timeout)

    def _open(self, bus: int, scl: object, sda: object, freq: int) -> None:
        board, lines = self.circuit.board, self.circuit.lines
        if isinstance(bus, str):
            raise NotImplementedError(not_modelled("a bus by name"))
        if bus not in (board.i2c or (0, 1)):
            self.circuit.usage.has_esp32_call = bus == -1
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
        for role, line, pattern in (("SCL", clock, bus << 1 | 1), ("SDA", data, bus << 1)):
            if int(line.name[2:]) & 3 != pattern:
                self.circuit.usage.note_i2c(data.name, clock.name)
                raise ValueError("bad %s pin" % role)
        self._attach(clock, data, freq)
        self._no_answer = _EIO
        self._longest = freq // 1000 * self._timeout_us // 9000  # rp2 times the whole transfer

    def start(self) -> None:
        self._refuse_unless_soft()
        super().start()

    def stop(self) -> None:
        self._refuse_unless_soft()
        super().stop()

    def write(self, data: "Buffer") -> int:
        self._refuse_unless_soft()
        return super().write(data)

    def _refuse_unless_soft(self) -> None:
        if not self._is_soft:
            raise OSError("I2C operation not supported")


class SoftSPI(StandIn):
    _title = "machine.SoftSPI"
    _unmodelled = "CONTROLLER read readinto write_readinto"
    MSB, LSB = 0, 1  # each port has its own
    circuit: Circuit

    def __init__(
        self,
        baudrate: int = 500_000,
        *,
        sck: object = None,
        mosi: object = None,
        miso: object = None,
        **settings: "Any",
    ) -> None:
        if sck is None or mosi is None or miso is None:
            raise ValueError("must specify all of sck/mosi/miso")
        self._attach([find_line(self.circuit, pin) for pin in (sck, mosi, miso)])
        self.init(baudrate, **settings)

    def __repr__(self) -> str:
        form = "firstbit=%d" % self.MSB
        return "SoftSPI(%s, %s, %s)" % (self._timing_text(), form, self._pins_text())

    def init(
        self,
        baudrate: "int | None" = None,
        *,
        polarity: "int | None" = None,
        phase: "int | None" = None,
        bits: int = 8,
        firstbit: "int | None" = None,
        **others: object,
    ) -> None:
        refuse_keywords(self._title + ".init", others, "sck mosi miso")
        if bits != 8 or firstbit not in (None, self.MSB):
            raise NotImplementedError(not_modelled("SPI with other than 8 bits, high bit first,"))
        if baudrate is not None:
            self._hertz = whole_number(baudrate)
        if polarity is not None:
            self._polarity = polarity
        if phase is not None:
            self._phase = phase

    def deinit(self) -> None:
        """Nothing is left to stop: a write has ended when it returns."""

    def write(self, data: "Buffer") -> None:
        circuit, data = self.circuit, _bytes_of(data)
        dc, cs = circuit.wire("dc"), circuit.wire("cs")
        readable = self._polarity == self._phase  # the panel takes a bit at the rising edge
        selected = readable and (cs is None or not cs.level())
        if self._wired and dc and selected and circuit.panel.plugged and circuit.panel_is_awake():
            for byte in data:
                circuit.panel.take(byte, dc.level() == 1)
        if not circuit.panel.on:
            outputs = {
                line.name: line.output for line in circuit.lines.values() if line.mode == OUT
            }
            circuit.usage.note_spi(self._lines[0].name, self._lines[1].name, outputs)
        circuit.spend_on_bus(len(data), 8, self._hertz)

    def _attach(self, lines: "list[Line]") -> None:
        """SCK, MOSI and, if there is one, MISO."""
        self._lines = lines
        self._wired = lines[:2] == [self.circuit.wire("sck"), self.circuit.wire("mosi")]
        self._polarity = self._phase = 0

    def _timing_text(self) -> str:
        return "baudrate=%d, polarity=%d, phase=%d" % (self._hertz, self._polarity, self._phase)

    def _pins_text(self) -> str:
        names = [_name_of(line, self.circuit) for line in self._lines] + [None]
        return "sck=%s, mosi=%s, miso=%s" % tuple(names[:3])


class SPI(SoftSPI):
    _title = "machine.SPI"

    def __init__(
        self,
        bus: "int | None" = None,
        baudrate: "int | None" = None,
        *,
        sck: object = None,
        mosi: object = None,
        miso: object = NOT_GIVEN,
        **settings: "Any",
    ) -> None:
        port = self.circuit.board.port
        self._bus = settings.pop("id", bus) or 0
        if self._bus == -1 and port != "rp2":  # as old tutorials ask for a soft one
            super().__init__(baudrate or 500_000, sck=sck, mosi=mosi, miso=miso, **settings)
            return
        self._attach(self._open(self._bus, sck, mosi, miso))
        self.init(baudrate or (1_000_000 if port == "rp2" else 500_000), **settings)

    def __repr__(self) -> str:
        pins = "" if self.circuit.board.port == "stm32" else ", " + self._pins_text()
        return "SPI(%d, %s, bits=8%s)" % (self._bus, self._timing_text(), pins)

    def write(self, data: "Buffer") -> None:
        if not len(data) and self.circuit.board.port == "stm32":
            raise os_error(_EIO)
        super().write(data)

    def _open(self, bus: int, sck: object, mosi: object, miso: object) -> "list[Line]":
        board = self.circuit.board
        if isinstance(bus, str):
            raise NotImplementedError(not_modelled("a bus by name"))
        if bus not in (board.spi or (0, 1)):
            raise ValueError("SPI(%s) doesn't exist" % bus)
        if board.port == "stm32":
            if not (sck is mosi is None and miso in (None, NOT_GIVEN)):
                raise ValueError("explicit choice of sck/mosi/miso is not implemented")
            return [self.circuit.lines[name] for name in board.spi[bus][:2]]
        lines = [
            self._rp2_line("SCK", (18, 10)[bus] if sck is None else sck, bus << 3 | 2),
            self._rp2_line("MOSI", (19, 11)[bus] if mosi is None else mosi, bus << 3 | 3),
        ]
        if miso is not None:
            lines.append(
                self._rp2_line("MISO", (16, 8)[bus] if miso == NOT_GIVEN else miso, bus << 3)
            )
        for line in lines:  # the bus takes them over
            line.reset()
            line.function = "SPI"
        return lines

    def _rp2_line(self, role: str, pin: object, pattern: int) -> Line:
        line = find_line(self.circuit, pin)
        if int(line.name[2:]) & 11 != pattern:
            raise ValueError("bad %s pin" % role)
        return line
