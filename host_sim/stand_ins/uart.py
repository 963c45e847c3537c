"""machine.UART, by each port's rules. Its bytes travel on the pins' lines, and take their time."""

from host_sim.hardware.circuit import OUT, Circuit, Line
from host_sim.hardware.serial_receiver import SerialReceiver
from host_sim.hardware.uart_facts import can_serve, console_uart, usual_pins
from host_sim.stand_ins.pins import find_line, whole_number
from host_sim.stand_ins.unmodelled import StandIn, not_modelled, refuse_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.stand_ins.buses import Buffer

_FIFO_BYTES = {"rp2": 32, "stm32": 0, "esp32": 128}  # each way, besides the buffers
_UNMODELLED_KEYWORDS = "flow invert cts rts read_buf_len"
_LOOK_AGAIN_US = 100
_NEWLINE = 10


class UART(StandIn):
    _title = "machine.UART"
    _unmodelled = "CTS IDLE INV_* IRQ_* RTS irq readchar sendbreak writechar"
    circuit: Circuit

    def __init__(self, number: int, *settings: "Any", **keywords: "Any") -> None:
        board = self.circuit.board
        self._number, self._port, self._clock = number, board.port, self.circuit.clock
        if self._port == "stm32" and isinstance(number, str):
            raise NotImplementedError(not_modelled("a UART by name"))
        if whole_number(number) not in usual_pins(board):
            raise ValueError("UART(%d) doesn't exist" % number)
        if number == console_uart(board):
            raise NotImplementedError(not_modelled("the console's UART"))
        self._pins = [board.pin_id(name) for name in usual_pins(board)[number]]
        self._receiver: SerialReceiver | None = None
        self._baud_rate = 115_200
        self._sent_us = 0  # when the last byte written will have left
        if settings or keywords or self._port != "stm32":
            self.init(*settings, **keywords)

    def __repr__(self) -> str:
        text = "UART(%d, baudrate=%d, bits=8, parity=None, stop=1" % (self._number, self._baud_rate)
        if self._port == "stm32":
            return text + ")" if self._receiver else "UART(%d)" % self._number
        pin_id = self.circuit.board.pin_id
        return text + ", tx=%s, rx=%s)" % (pin_id(self._tx.name), pin_id(self._rx.name))

    def init(
        self,
        baudrate: "int | None" = None,
        bits: int = 8,
        parity: "int | None" = None,
        stop: int = 1,
        *,
        timeout: int = 0,
        timeout_char: int = 0,
        rxbuf: "int | None" = None,
        **others: "Any",
    ) -> None:
        on_stm32 = self._port == "stm32"
        unused = [name for name in others if on_stm32 or name not in ("tx", "rx", "txbuf")]
        refuse_keywords(self._title, unused, _UNMODELLED_KEYWORDS)
        if on_stm32 and baudrate is None:
            raise TypeError("'baudrate' argument required")
        if (bits, parity, stop) != (8, None, 1):
            raise NotImplementedError(not_modelled("a format other than 8N1"))
        room = self._room("rxbuf", rxbuf, 64 if on_stm32 else 256)
        self._room_to_send = self._room("txbuf", others.get("txbuf"), 0 if on_stm32 else 256)
        pins = [others.get("tx", self._pins[0]), others.get("rx", self._pins[1])]
        lines = self._line(pins[0], False), self._line(pins[1], True)
        self.deinit()
        self._pins, (self._tx, self._rx) = pins, lines
        if baudrate is not None and whole_number(baudrate) > 0:
            self._baud_rate = baudrate
        self._byte_us = 10_000_000 // self._baud_rate + 1
        least_ms = 0 if self._port == "esp32" else 13_000 // self._baud_rate + 1 + on_stm32
        self._first_wait_us = whole_number(timeout) * 1000
        self._next_wait_us = max(whole_number(timeout_char), least_ms) * 1000
        self._rx.listener = self._receiver = SerialReceiver(self._clock, self._baud_rate, room)
        self._tx.mode, self._tx.output = OUT, 1
        self._tx.settle()

    def deinit(self) -> None:
        if self._receiver:
            self._rx.listener = self._receiver = None

    def any(self) -> int:
        self._clock.spin()
        return self._open_receiver().count()

    def readinto(self, buffer: bytearray, count: "int | None" = None) -> "int | None":
        count = len(buffer) if count is None else min(whole_number(count), len(buffer))
        for index in range(count):
            if not self._wait_for_byte(index):
                return index or None
            buffer[index] = self._open_receiver().take()
        return count

    def read(self, count: int = -1) -> "bytes | None":
        return self._read(count, None)

    def readline(self, count: int = -1) -> "bytes | None":
        return self._read(count, _NEWLINE)

    def write(self, data: "Buffer | str") -> int:
        """It returns once the rest fits in the buffer. STM32 has none."""
        self._open_receiver()
        data = data.encode() if isinstance(data, str) else data
        now_us = self._clock.now_us
        self._sent_us = max(self._sent_us, now_us)
        for byte in data:
            self._sent_us += self._byte_us
            self._tx.send(byte, self._sent_us - now_us, self._baud_rate)
        self._clock.spend(max(self._sent_us - now_us - self._room_to_send * self._byte_us, 0))
        return len(data)

    def txdone(self) -> bool:
        self._clock.spin()
        return self._clock.now_us >= self._sent_us

    def flush(self) -> None:
        self._clock.spend(max(self._sent_us - self._clock.now_us, 0))

    def _room(self, name: str, size: "int | None", usual: int) -> int:
        size = usual if size is None else whole_number(size)
        if self._port == "rp2":
            if size > 32766:
                raise ValueError("%s too large" % name)
            size = max(size, 32) if size > 0 else usual
        elif self._port == "esp32" and size <= 128 and (size or name == "rxbuf"):
            raise OSError(-1, "ESP_FAIL")
        return max(size + _FIFO_BYTES[self._port], name == "rxbuf")

    def _line(self, pin: object, receives: bool) -> Line:
        board, line = self.circuit.board, find_line(self.circuit, pin)
        if board.reserved.get(line.name) == "the flash chip":
            raise RuntimeError("%s belongs to the flash chip; a board would crash" % line.name)
        if line.name in board.pins and can_serve(board, self._number, line.name, receives):
            return line
        if self._port == "esp32":
            raise OSError(-1, "ESP_FAIL")
        raise ValueError("bad RX pin" if receives else "bad TX pin")

    def _open_receiver(self) -> SerialReceiver:
        if self._receiver is None:
            raise OSError("UART(%d) is not initialised" % self._number)
        return self._receiver

    def _wait_for_byte(self, place: int) -> bool:
        self._clock.spin()
        left_us = self._next_wait_us if place else self._first_wait_us
        while left_us > 0 and not self._open_receiver().count():
            self._clock.spend(_LOOK_AGAIN_US, True)
            left_us -= _LOOK_AGAIN_US
        return self._open_receiver().count() > 0

    def _read(self, count: int, last: "int | None") -> "bytes | None":
        data = bytearray()
        while len(data) != count and self._wait_for_byte(len(data)):
            data.append(self._open_receiver().take())
            if data[-1] == last:
                break
        return bytes(data) if data or not count else None
