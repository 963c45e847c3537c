"""Joins a simulated board's link to a serial port of the PC."""

import contextlib
import os
import random

import serial
from serial.tools.list_ports import comports

from host_sim.errors import InputError, ToolError
from host_sim.hardware.cable import link_lines
from host_sim.hardware.circuit import Line
from host_sim.simulator import Simulator

_FIRST_BAUD_RATE = 115_200  # until the board's UART is opened
_WRITE_TIMEOUT_S = 0.02
_MOST_BYTES_AT_ONCE = 4096


class SerialBridge:
    """`url` is anything that pyserial opens. Call `exchange` every few milliseconds."""

    def __init__(self, simulator: Simulator, url: str) -> None:
        tx, self._rx = link_lines(simulator)
        self._url = url
        self._unsent = bytearray()
        self._port = _open_port(url)
        self._from_board = Line("adapter's RX")
        self._from_board.listener = self
        self._from_board.connect(tx)
        simulator.circuit.serial_number = random.getrandbits(48)  # the rival may be a simulator too

    def hear(self, byte: int, delay_us: int, baud_rate: int) -> None:
        self._unsent.append(byte)

    def exchange(self) -> None:
        port, receiver = self._port, self._rx.listener
        try:
            if receiver and receiver.baud_rate != port.baudrate:
                port.baudrate = receiver.baud_rate
            self._send()
            for byte in port.read(_MOST_BYTES_AT_ONCE):
                self._rx.send(byte, 0, port.baudrate)
        except (OSError, ValueError) as error:
            raise ToolError(f"the link's port {self._url} has gone away: {error}") from None

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._port.close()

    def _send(self) -> None:
        data, self._unsent = bytes(self._unsent), bytearray()
        try:
            if data:
                self._port.write(data)
        except serial.SerialTimeoutException:  # nobody reads: as on a loose wire, they are lost
            self._port.reset_output_buffer()


def _open_port(url: str) -> serial.Serial:
    is_remote = url.lower().startswith("rfc2217:")  # which refuses a timeout for writing
    try:
        return serial.serial_for_url(
            url, _FIRST_BAUD_RATE, timeout=0, write_timeout=None if is_remote else _WRITE_TIMEOUT_S
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else str(error)
        ports = ", ".join(sorted(port.device for port in comports()))
        known = f"this PC has {ports}" if ports else "this PC has no serial port"
        hint = "" if "://" in url else f"; {known}"
        raise ToolError(f"cannot open {url} for the link: {cause}{hint}") from None
    except (ValueError, TypeError, KeyError) as error:
        raise InputError(f"{url} is no serial port or pyserial URL: {error}") from None
