"""A Pico, emulated instruction by instruction, with our panel model on its I2C bus."""

import ast
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

from host_sim.errors import InputError, ToolError
from host_sim.hardware.oled_chip import OledChip

FLASH_START = 0x10000000
BLOCK_SIZE, BLOCK_COUNT = 4096, 352
FILESYSTEM_START = 2 * 1024 * 1024 - BLOCK_SIZE * BLOCK_COUNT
BUTTON_PINS = {"left": 10, "right": 11, "rotate": 12, "hard": 13, "pause": 14}
MARK_PIN = 22  # this and the last two buttons are wired by tools/on_board/stage.py
I2C_BIT_NS = 2500  # 400 kHz
_I2C_STATUS = 0x34  # IC_RAW_INTR_STAT
_UART_RX_INTERRUPT = 1 << 4
_LAST_POLLS_NS = 1500
UF2_MAGIC, UF2_FAMILY_RP2040 = b"UF2\nWQ]\x9e", 0xE48BFF56
MISSING_EXTRA = 'the emulator is not installed; in a checkout, run: pip install ".[emulator]"'


def check_image(image: Path) -> None:
    try:
        with image.open("rb") as file:
            header = file.read(32)
    except OSError as error:
        raise InputError(f"cannot read {image}: {error.strerror}") from None
    if len(header) < 32 or not header.startswith(UF2_MAGIC):
        raise InputError(f"{image} is not a UF2 file; name MicroPython's RPI_PICO image")
    if struct.unpack_from("<I", header, 28)[0] != UF2_FAMILY_RP2040:
        raise InputError(f"{image} is not for the RP2040; name MicroPython's RPI_PICO image")


def filesystem_image(files: dict[str, bytes]) -> bytes:
    try:
        from littlefs import LittleFS
    except ImportError:
        raise ToolError(MISSING_EXTRA) from None
    filesystem = LittleFS(
        block_size=BLOCK_SIZE, block_count=BLOCK_COUNT, prog_size=256, disk_version=0x00020000
    )
    for name, data in files.items():
        if "/" in name:
            filesystem.makedirs(name.rpartition("/")[0], exist_ok=True)
        with filesystem.open(name, "wb") as file:
            file.write(data)
    return bytes(filesystem.context.buffer)


def _keep_tx_interrupt_down(uart: Any) -> None:
    """The emulator raises it without end, where a chip does so once, as its FIFO drains."""
    uart.check_interrupts = lambda: uart.rp2040.set_interrupt(
        uart.irq, bool(uart._interrupt_status & uart._interrupt_mask & _UART_RX_INTERRUPT)
    )


class EmulatedPico:
    """Power comes on when it is made. Time passes only in `run`."""

    def __init__(self, image: Path, filesystem: bytes) -> None:
        check_image(image)
        try:
            from rp2040py.device.bootrom import BOOTROM_B1
            from rp2040py.device.load_flash import load_uf2
            from rp2040py.execute_batch import execute_batch
            from rp2040py.simulator import Simulator
            from rp2040py.usb.cdc import USBCDC
            from rp2040py.utils.logging import ConsoleLogger, LogLevel
        except ImportError:
            raise ToolError(MISSING_EXTRA) from None
        self._execute_batch = execute_batch
        self._simulator: Any = Simulator()
        self.chip = self._simulator.rp2040
        self.clock = self._simulator.clock
        self.chip.logger = ConsoleLogger(LogLevel.ERROR)
        self.chip.load_bootrom(BOOTROM_B1)
        load_uf2(image, self.chip)
        self.chip.flash[FILESYSTEM_START : FILESYSTEM_START + len(filesystem)] = filesystem
        self.console = bytearray()
        self._usb = USBCDC(self.chip.usb_ctrl)
        self._usb.on_serial_data = self.console.extend
        self._hold_empty_usb_reads(self.chip.usb_ctrl)
        _keep_tx_interrupt_down(self.chip.uart[0])
        self.panel = OledChip()
        self.bus_bytes = 0
        self.change_times: list[float] = []  # in ms: each time that the picture changed
        self._stop = self.clock.create_alarm(lambda: setattr(self._simulator, "stopped", True))
        self._attach_panel(self.chip.i2c[0])
        for name in BUTTON_PINS:
            self.set_button(name, False)
        self.chip.core.pc = FLASH_START

    def now_ms(self) -> float:
        return float(self.clock.nanos) / 1e6

    def run(self, duration_ms: float) -> None:
        self._stop.schedule(duration_ms * 1e6)
        self._simulator.stopped = False
        while not self._simulator.stopped:
            self._execute_batch(self._simulator, 64)

    def run_until(self, done: Callable[[], object], limit_ms: float, what: str) -> None:
        deadline = self.now_ms() + limit_ms
        while not done():
            if self.now_ms() > deadline:
                said = self.console[-600:].decode(errors="replace")
                raise ToolError(f"the emulated Pico gave no {what} in {limit_ms:.0f} ms\n{said}")
            self.run(2)

    def set_button(self, name: str, pressed: bool) -> None:
        self.chip.gpio[BUTTON_PINS[name]].set_input_value(not pressed)

    def tap(self, name: str, down_ms: float = 40, up_ms: float = 200) -> None:
        self.set_button(name, True)
        self.run(down_ms)
        self.set_button(name, False)
        self.run(up_ms)

    def busy_share(self, duration_ms: float) -> float:
        """The share of samples, 37 µs apart, in which the CPU is awake."""
        samples = []

        def sample() -> None:
            samples.append(not self.chip.core.waiting)
            alarm.schedule(37_003)

        alarm = self.clock.create_alarm(sample)
        alarm.schedule(1)
        self.run(duration_ms)
        alarm.cancel()
        return sum(samples) / len(samples)

    def filesystem(self) -> bytes:
        """What a power cut would leave."""
        return bytes(
            self.chip.flash[FILESYSTEM_START : FILESYSTEM_START + BLOCK_SIZE * BLOCK_COUNT]
        )

    def ask(self, code: str) -> Any:
        """Stop the game with Ctrl-C, run code, and return the literal that it prints, if any."""
        self._exchange(b"\r\x03", b">>> ")
        self._exchange(b"\x01", b"CTRL-B to exit\r\n>")
        for start in range(0, len(code), 128):
            self._send(code[start : start + 128].encode())
            self.run(10)
        output, errors, _ = self._exchange(b"\x04", b"\x04>")[2:].decode().split("\x04")
        if errors:
            raise ToolError(f"the emulated Pico says:\n{errors}")
        self._exchange(b"\x02", b">>> ")
        return ast.literal_eval(output.strip() or "None")

    def type_line(self, line: str) -> None:
        """At the REPL, where `ask` leaves the board."""
        self._exchange(line.encode() + b"\r", b"\n")
        self.run(10)

    def read(self) -> bytes:
        """With `write`, this is the PC's end of the USB cable."""
        data = bytes(self.console)
        self.console.clear()
        return data

    def write(self, data: bytes) -> None:
        self._send(data)

    def _send(self, data: bytes) -> None:
        for byte in data:
            self._usb.send_serial_byte(byte)
        if self._waiting_read:
            self._serve_read(*self._waiting_read.pop())

    def _hold_empty_usb_reads(self, usb: Any) -> None:
        """The emulator's host sends empty packets without end. A PC sends only what is typed."""
        self._serve_read = usb.on_endpoint_read
        self._waiting_read: list[tuple[int, int]] = []

        def read(endpoint: int, size: int) -> None:
            if endpoint and self._usb.tx_fifo.empty:
                self._waiting_read[:] = [(endpoint, size)]
            else:
                self._serve_read(endpoint, size)

        usb.on_endpoint_read = read

    def _exchange(self, data: bytes, ending: bytes) -> bytes:
        self.console.clear()
        self._send(data)
        self.run_until(lambda: self.console.endswith(ending), 20_000, "answer in the REPL")
        return bytes(self.console)

    def _attach_panel(self, bus: Any) -> None:
        """Each byte takes nine clock periods, and reaches the panel at their end."""
        pending: list[Callable[[], None]] = []
        alarm = self.clock.create_alarm(lambda: pending.pop()())

        def after(bits: int, action: Callable[[], None]) -> None:
            self.bus_bytes += bits // 9
            pending.append(action)
            polls[0] = 0
            alarm.schedule(bits * I2C_BIT_NS)

        def write(byte: int) -> None:
            changes = self.panel.changes
            acknowledged = self.panel.i2c_write(byte)
            if self.panel.changes != changes:
                self.change_times.append(self.now_ms())
            bus.complete_write(acknowledged)

        def read_register(offset: int) -> int:
            """MicroPython polls until a byte has gone. Skipping that changes no time."""
            value: int = read_plainly(offset)
            if offset == _I2C_STATUS:
                polls[0] = polls[0] + 1 if pending else 0
                if polls[0] > 1:
                    self.clock.tick(max(self.clock.nanos_to_next_alarm - _LAST_POLLS_NS, 0))
            return value

        polls, read_plainly, bus.read_uint32 = [0], bus.read_uint32, read_register
        bus.on_start = lambda repeated: after(1, bus.complete_start)
        bus.on_connect = lambda address, mode: after(
            9, lambda: bus.complete_connect(self.panel.i2c_start(address))
        )
        bus.on_write_byte = lambda byte: after(9, lambda: write(byte))
        bus.on_read_byte = lambda ack: after(9, lambda: bus.complete_read(self.panel.i2c_read()))
        bus.on_stop = lambda: after(1, bus.complete_stop)
