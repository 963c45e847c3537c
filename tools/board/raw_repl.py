"""One connection to a board's raw REPL.

mpremote opens the port. The talking is done here, since mpremote gives up at the first byte that
a timer prints, sends Ctrl-C only once, and can wait for ever.
"""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, sleep

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport
from serial import SerialTimeoutException
from serial.tools.list_ports import comports

from host_sim.errors import ToolError

_ENTER_RAW, _LEAVE_RAW, _INTERRUPT, _END = b"\r\x01", b"\r\x02", b"\x03", b"\x04"
_BANNER = b"raw REPL; CTRL-B to exit\r\n"
_ASK_TO_PASTE, _MAY_PASTE, _SEND_MORE = b"\x05A\x01", b"R\x01", b"\x01"
_WINDOW = rb".[\x00-\x08](?=\x01)"  # how much to send at a time; no text looks like it
# What an ESP32's ROM prints at a reset, and when it does not go on to start MicroPython.
_ROM_RESET, _ROM_STAYS = b"rst:0x", b"waiting for download|invalid header"
_POLL_S = 0.05
_GLANCE_S = 0.003
_RETRY_S = 0.5
_GRACE_S = 2.0  # for a program to tidy up, an STM32 to blink its LED, or boot.py to end
_BURST = 200  # Ctrl-Cs, a millisecond apart. A UART console buffers 260 bytes


class Silence(Exception):
    """The board has said nothing of use for too long."""


class BoardError(Exception):
    """A program raised an exception on the board. Holds the last line of its traceback."""


class RawRepl:
    """Every method raises OSError if the port goes away."""

    def __init__(self, port: str, silence_s: float) -> None:
        self._silence_s = silence_s
        self._unread = b""
        self._port = port
        self.has_seen_reset = False
        self._has_pressed_reset = False
        try:
            self._transport = SerialTransport(port)
        except TransportError:
            raise ToolError(_why_it_does_not_open(port)) from None
        except ValueError as error:
            raise ToolError(f"{port} is not a serial port: {error}") from None
        self._serial = self._transport.serial
        self._serial.timeout = _POLL_S
        if not port.startswith("rfc2217:"):  # which refuses one
            self._serial.write_timeout = silence_s

    def close(self) -> None:
        with suppress(OSError):
            if getattr(self._serial, "out_waiting", 0):
                self._serial.reset_output_buffer()  # or closing waits for a board that is deaf
        with suppress(OSError):
            self._transport.close()
        self._serial.close()

    def enter(self) -> None:
        """Stop whatever runs."""
        started = monotonic()
        while (waited := monotonic() - started) < self._silence_s:
            # A program may catch Ctrl-C, or end in sys.exit(), which starts it again. One of a
            # burst may strike while it is outside its `try`.
            for _ in range(_BURST if waited > _GRACE_S else 1):
                self._send(_INTERRUPT)
                sleep(0.001)
            self._send(_ENTER_RAW)
            with suppress(Silence):
                self._wait_for_banner()
                return
        raise Silence

    def leave(self) -> None:
        with suppress(OSError, Silence):
            self._send(_LEAVE_RAW)
            self._take_until(b">>> ", _RETRY_S)

    def soft_reset(self) -> None:
        """End all timers, interrupts and threads, and free the heap. Only boot.py runs again."""
        self._send(_END)
        self._take_until(b"soft reboot", self._silence_s)
        try:
            self._take_until(_BANNER, _GRACE_S)
        except Silence:
            self.enter()

    def start(self, source: str) -> None:
        """Send a program, no faster than the board asks for it."""
        self._send(_ASK_TO_PASTE)
        self._take_until(_MAY_PASTE, self._silence_s)
        window = allowed = int.from_bytes(self._take(_WINDOW, self._silence_s)[1], "little")
        rest = source.encode()
        while rest:
            self._send(rest[:allowed])
            rest, allowed = rest[allowed:], window
            if rest and self._take(b"[%s]" % (_SEND_MORE + _END), self._silence_s)[1] == _END:
                self._send(_END)  # it could not be compiled, and `follow` will hear why
                return
        self._send(_END)
        self._take_until(_END, self._silence_s)

    def follow(self, on_line: Callable[[str], bool], silence_s: float) -> None:
        """Wait for the program's end. `on_line` says whether a line was a sign of life."""
        deadline = monotonic() + silence_s
        ending = b""
        while ending != _END:
            line, ending = self._take(b"[\n%s]" % _END, deadline - monotonic())
            if on_line(line.decode(errors="replace")):
                deadline = monotonic() + silence_s
        said = self._take_until(_END, self._silence_s).decode(errors="replace")
        if errors := re.findall(r"^(\w*(?:Error|Exception|Interrupt)\b.*?)\r?$", said, re.M):
            raise BoardError(errors[-1])
        if "Traceback" in said:
            raise BoardError(said.strip().splitlines()[-1])

    def type_line(self, line: str) -> None:
        """Run a `with` statement at the usual prompt. Then `read` and `write` talk to it."""
        self.leave()
        self._send(line.encode() + b"\r\r")
        self._take_until(line.encode(), self._silence_s)
        self._take_until(b"... ", self._silence_s)
        self._take_until(b"\n", self._silence_s)
        self._serial.timeout = _GLANCE_S

    def read(self) -> bytes:
        """What has come, after a very short wait at most."""
        data, self._unread = self._unread, b""
        return data or self._serial.read(self._serial.in_waiting or 1)

    def write(self, data: bytes) -> None:
        self._send(data)

    def _wait_for_banner(self) -> None:
        """Opening a USB serial bridge moves DTR and RTS, which an ESP32 has on BOOT and EN."""
        deadline = monotonic() + _RETRY_S
        pattern = b"|".join((re.escape(_BANNER), _ROM_RESET, _ROM_STAYS))
        while (heard := self._take(pattern, deadline - monotonic())[1]) != _BANNER:
            self.has_seen_reset = True
            if heard == _ROM_RESET:
                continue
            if self._has_pressed_reset:
                raise ToolError(
                    f"{self._port} is an ESP32 with no MicroPython running. Let go of its BOOT "
                    "button; if it is blank, install MicroPython from micropython.org/download"
                )
            self._press_reset()

    def _press_reset(self) -> None:
        self._has_pressed_reset = True
        with suppress(OSError):  # not every port has these lines
            self._serial.dtr = False
            self._serial.rts = True
            sleep(0.1)
            self._serial.reset_input_buffer()
            self._unread = b""
            self._serial.rts = False

    def _send(self, data: bytes) -> None:
        try:
            self._serial.write(data)
        except SerialTimeoutException:
            raise Silence from None

    def _take_until(self, text: bytes, limit_s: float) -> bytes:
        return self._take(re.escape(text), limit_s)[0]

    def _take(self, pattern: bytes, limit_s: float) -> tuple[bytes, bytes]:
        """What comes before the pattern, and what matches it."""
        deadline = monotonic() + limit_s
        while not (match := re.search(pattern, self._unread, re.DOTALL)):
            if monotonic() > deadline:
                self._unread = self._unread[-len(_BANNER) :]
                raise Silence
            self._unread += self._serial.read(self._serial.in_waiting or 1)
        before, self._unread = self._unread[: match.start()], self._unread[match.end() :]
        return before, match[0]


def _why_it_does_not_open(port: str) -> str:
    if "://" in port:
        return f"nothing answers at {port}"
    # A COM port of Windows is no file. It may be written as com3, or as \\.\COM3.
    names = [each.device.upper() for each in comports()]
    if not (os.path.exists(port) or port.removeprefix("\\\\.\\").upper() in names):
        return f"there is no port {port}; is the board plugged in?"
    if os.path.exists(port) and not os.access(port, os.R_OK | os.W_OK):
        return f"you may not open {port}; join the dialout group and log in again"
    return f"{port} is busy or is not a serial port; close Thonny or any serial monitor"
