"""Sends just the bytes that have changed. It looks at each, which pays only as machine code."""

from firmware.drivers.frame_sender import FrameSender
from firmware.drivers.panel_link import RUN_BYTES


class ChangeSender(FrameSender):
    def __init__(self, earlier: FrameSender) -> None:
        """It carries on where the earlier one is."""
        super().__init__(earlier._frame, earlier._link, earlier._pages)
        self._shadow[:] = earlier._shadow
        self._offset = earlier._offset
        self.set_layout(earlier._page_across == 1)

    def set_layout(self, upright: bool) -> None:
        super().set_layout(upright)
        self._page_step, self._column_step = (1, self._pages) if upright else (self._columns, 1)

    def send_pages(self, first_page: int, last_page: int, left: int, right: int) -> None:
        """Leaves out the columns at either end that the panel has already."""
        frame: bytearray = self._frame
        shadow: bytearray = self._shadow
        link = self._link
        payload: memoryview = link.payload
        step: int = self._column_step
        page_step: int = self._page_step
        offset: int = self._offset
        for page in range(first_page, last_page + 1):
            start = page * page_step
            first, last = left, right
            while first <= last and frame[start + first * step] == shadow[start + first * step]:
                first += 1
            while first < last and frame[start + last * step] == shadow[start + last * step]:
                last -= 1
            while first <= last:
                count = min(last - first + 1, RUN_BYTES)
                place = start + first * step
                for index in range(count):
                    byte = frame[place]
                    payload[index] = byte
                    shadow[place] = byte
                    place += step
                link.send(page, first + offset, count)
                first += count

    def send_next_change(self) -> bool:
        """Look through the rest of a page, and send a run from the first byte that differs."""
        frame: bytearray = self._frame
        shadow: bytearray = self._shadow
        if frame == shadow:
            self._next_byte = 0
            return False
        columns: int = self._columns
        step: int = self._column_step
        page, column = self._next_byte // columns, self._next_byte % columns
        place = page * self._page_step + column * step
        while column < columns and frame[place] == shadow[place]:
            column += 1
            place += step
        end = min(column + RUN_BYTES, columns)
        self._next_byte = (page * columns + end) % 1024
        if column < end:
            self.send_pages(page, page, column, end - 1)
        return True
