"""The PC's end of the cable: finds the board's frames among noise, and confirms them."""

import re
import struct
from collections.abc import Callable, Iterator

from tools.on_board.watch.protocol import (
    BUTTONS_SHIFT,
    CHECK_BITS,
    CHECK_PRIME,
    FRAME_BYTES,
    LEAVE,
    NUMBERS,
    STATUS,
    SYNC,
    WINDOW,
)

_SYNC = struct.pack("<H", SYNC)
# MicroPython's own messages, and `sys.stdout.write`, go past the watcher.
_LINE_OF_TEXT = re.compile(rb"(?<![^\n])[ -~\t]*\r\n")
_LONGEST_LINE = 1000


def command_bytes(command: int) -> bytes:
    bits = command << 8 | command % CHECK_PRIME ^ CHECK_BITS
    return bytes([0xC0 | bits >> 18, *(0x80 | bits >> shift & 63 for shift in (12, 6, 0))])


class Frames:
    def __init__(self, write: Callable[[bytes], object], on_text: Callable[[str], None]) -> None:
        """`on_text` gets the whole lines of plain text that come between frames."""
        self._write = write
        self._on_text = on_text
        self._unread = b""
        self._stray = b""
        self._count = 0
        self._confirmed = 0
        self._buttons = 0
        self._is_leaving = False
        self.noise_bytes = 0

    def take(self, data: bytes) -> list[tuple[int, bytes]]:
        """The kind and the payload of each new frame that these bytes complete."""
        self._unread += data
        found = []
        is_urgent = False
        for number, kind, payload in self._whole_frames():
            is_next = number == self._count % NUMBERS
            if is_next:
                self._count += 1
                found.append((kind, payload))
            is_urgent |= kind == STATUS or not is_next
        # Reading a command costs the board time, so not every frame gets one.
        if is_urgent or self._count - self._confirmed >= WINDOW // 2:
            self._send_command()
        return found

    def hold(self, buttons: int) -> None:
        """One bit for each button that is down."""
        self._buttons = buttons
        self._send_command()

    def leave(self) -> None:
        self._is_leaving = True
        self.hold(0)

    def _send_command(self) -> None:
        """Each one says everything, so the next makes up for one that is lost."""
        self._confirmed = self._count
        command = self._count % NUMBERS | self._buttons << BUTTONS_SHIFT | LEAVE * self._is_leaving
        self._write(command_bytes(command))

    def _whole_frames(self) -> Iterator[tuple[int, int, bytes]]:
        while (start := self._unread.find(_SYNC)) >= 0:
            self._skip(start)
            if len(self._unread) < FRAME_BYTES:
                return
            frame = self._unread[:FRAME_BYTES]
            *parts, total = struct.unpack(f"<{FRAME_BYTES // 2}H", frame)
            if sum(parts) & 0xFFFF == total:
                self._unread = self._unread[FRAME_BYTES:]
                self._drop_stray(len(self._stray))
                yield parts[1], parts[2], frame[6:-2]
            else:
                self._skip(1)
        self._skip(len(self._unread) - self._unread.endswith(_SYNC[:1]))

    def _skip(self, count: int) -> None:
        self._stray += self._unread[:count]
        self._unread = self._unread[count:]
        while line := _LINE_OF_TEXT.search(self._stray):
            self._drop_stray(line.start())
            self._stray = self._stray[len(line[0]) :]
            self._on_text(line[0][:-2].decode() + "\n")
        if len(self._stray) > _LONGEST_LINE:
            self._drop_stray(len(self._stray))

    def _drop_stray(self, count: int) -> None:
        self.noise_bytes += count
        self._stray = self._stray[count:]
