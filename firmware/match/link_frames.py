"""The link's frames as bytes: sending them, and finding them again. docs/link.md has the format."""

from array import array

from micropython import const

from firmware.game.signals import LINK_HEARD
from firmware.kernel.kernel import Kernel
from firmware.kernel.source import NOTHING_DUE, Source

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.match.ports import SerialPort

HELLO = const(0)
STATUS = const(1)
FIELD = const(2)

_FRAME_BYTES = (10, 11, 13)  # by kind, with the first byte and the checksum
_LONGEST = const(13)
_START = const(0x80)  # only a frame's first byte has this bit
_POLYNOMIAL = const(0x102899)  # the CRC-21 of CAN FD
_CRC_BITS = const(0x1FFFFF)
_BYTES_AT_ONCE = const(6)  # so that a press never waits long, and at most one frame ends in a poll


def _crc_of_byte(byte: int) -> int:
    crc = byte << 13
    for _ in range(8):
        crc = (crc << 1 ^ _POLYNOMIAL * (crc >> 20)) & _CRC_BITS
    return crc


_CRC_TABLE = array("I", [_crc_of_byte(byte) for byte in range(256)])


def _checksum(frame: bytearray, count: int) -> int:
    crc = _CRC_BITS
    for index in range(count):
        crc = (crc & 0x1FFF) << 8 ^ _CRC_TABLE[crc >> 13 ^ frame[index]]
    return crc


def put_number(frame: bytearray, start: int, count: int, number: int) -> None:
    """In `count` bytes of seven bits, the lowest first."""
    for index in range(start, start + count):
        frame[index] = number & 0x7F
        number >>= 7


def number_at(frame: bytearray, start: int, count: int) -> int:
    number = 0
    for index in range(count):
        number |= frame[start + index] << 7 * index
    return number


class Frames(Source):
    """Posts LINK_HEARD, with its kind, for each whole frame. It is in `heard` until the next."""

    def __init__(self, kernel: Kernel, port: "SerialPort", task: int) -> None:
        self._post = kernel.post
        self._port = port
        self._task = task
        self.outgoing = [bytearray(size) for size in _FRAME_BYTES]  # by kind
        self.heard = bytearray(_LONGEST)
        self._arriving = bytearray(_LONGEST)
        self._chunk = bytearray(_BYTES_AT_ONCE)
        self._count = self._size = 0

    def send(self, kind: int) -> None:
        frame = self.outgoing[kind]
        frame[0] = _START | kind
        put_number(frame, len(frame) - 3, 3, _checksum(frame, len(frame) - 3))
        self._port.write(frame)

    def poll(self) -> None:
        count = min(self._port.any(), _BYTES_AT_ONCE)  # asking for more would wait for it
        if count:
            for index in range(self._port.readinto(self._chunk, count) or 0):
                self._take(self._chunk[index])

    def wait_ms(self) -> int:
        return 0 if self._port.any() else NOTHING_DUE

    def _take(self, byte: int) -> None:
        if byte & _START:
            self._count = 0
            self._size = _FRAME_BYTES[byte ^ _START] if byte ^ _START <= FIELD else 0
        if self._count < self._size:
            frame = self._arriving
            frame[self._count] = byte
            self._count += 1
            end = self._size - 3
            if self._count == self._size and _checksum(frame, end) == number_at(frame, end, 3):
                self._arriving, self.heard = self.heard, frame
                self._post(self._task, LINK_HEARD, frame[0] ^ _START)
