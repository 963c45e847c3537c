"""Copies what has changed in a frame to the panel."""

from framebuf import GS8, FrameBuffer
from micropython import const

from firmware.drivers.panel_link import RUN_BYTES, PanelLink

_RUNS_AT_ONCE = const(4)


class FrameSender:
    """Keeps a shadow of the panel's RAM, and sends runs of a page that differ from it.

    A Python loop takes 29 ms to compare two frames on an RP2040, and slices allocate. So
    the frame, the shadow and the link's payload are also seen as pictures with one byte
    for each pixel, between which `blit` copies runs of bytes at the speed of C.
    """

    def __init__(self, frame: bytearray, link: PanelLink, pages: int = 8) -> None:
        self._pages = pages
        self._columns = 1024 // pages
        self._frame = frame
        self._link = link
        self._shadow = bytearray(len(frame))
        self._runs = [
            FrameBuffer(link.payload, 1, count, GS8) for count in range(2, RUN_BYTES + 1, 2)
        ]
        self._old_bytes = bytearray(RUN_BYTES)
        self._old_run = FrameBuffer(self._old_bytes, 1, RUN_BYTES, GS8)
        self._next_byte = 0
        self._offset = 0
        self.set_layout(False)

    def set_layout(self, upright: bool) -> None:
        """An `upright` frame lies in memory column by column, any other page by page."""
        width = self._pages if upright else 1
        self._frame_bytes = FrameBuffer(self._frame, width, 1024 // width, GS8)
        self._shadow_bytes = FrameBuffer(self._shadow, width, 1024 // width, GS8)
        self._page_across = 1 if upright else 0
        self._page_down = 0 if upright else self._columns

    def restart(self, offset: int) -> None:
        """The panel has just been cleared, and our column 0 is its column `offset`."""
        self._offset = offset
        self._shadow_bytes.fill(0)

    def send(self, page: int, column: int, count: int) -> None:
        """Send part of a page, without asking whether it has changed."""
        while count > RUN_BYTES:
            count -= RUN_BYTES
            self.send(page, column + count, RUN_BYTES)
        if count & 1:  # there are runs of even lengths only, so take in a neighbour
            count += 1
            if column:
                column -= 1
        run = self._runs[(count >> 1) - 1]
        x = page * self._page_across
        y = page * self._page_down + column
        run.blit(self._frame_bytes, -x, -y)
        self._link.send(page, column + self._offset, count)
        self._shadow_bytes.blit(run, x, y)

    def send_pages(self, first_page: int, last_page: int, left: int, right: int) -> None:
        for page in range(first_page, last_page + 1):
            self.send(page, left, right - left + 1)

    def send_next_change(self) -> bool:
        """Look at a few runs, and send the first that differs. Return False once nothing does."""
        if self._frame == self._shadow:
            return False
        for _ in range(_RUNS_AT_ONCE):
            page = self._next_byte // self._columns
            column = self._next_byte % self._columns
            self._next_byte = (self._next_byte + RUN_BYTES) % 1024
            x = page * self._page_across
            y = page * self._page_down + column
            self._runs[-1].blit(self._frame_bytes, -x, -y)
            self._old_run.blit(self._shadow_bytes, -x, -y)
            if self._old_bytes != self._link.payload:
                self._send_difference(page, column)
                break
        return True

    def _send_difference(self, page: int, column: int) -> None:
        first = 0
        last = RUN_BYTES - 1
        new, old = self._link.payload, self._old_bytes
        while new[first] == old[first]:
            first += 1
        while new[last] == old[last]:
            last -= 1
        self.send(page, column + first, last - first + 1)
