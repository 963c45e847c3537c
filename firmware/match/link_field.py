"""Keeps the two boards' pictures of each other's field fresh, four rows to a frame."""

from micropython import const

from firmware.game.manager import Manager
from firmware.match.link_frames import FIELD, Frames, number_at, put_number
from firmware.match.outline import OUTLINE_ROWS, Outline

_BAND_ROWS = const(4)
_BANDS = const(5)
_REPEAT_EVERY = const(3)  # beats. A band that was lost is mended by the next round of them


class FieldExchange:
    def __init__(self, frames: Frames, manager: Manager) -> None:
        self._frames = frames
        self._manager = manager
        self.rival = Outline()
        self._own = Outline()
        self._sent = [0] * OUTLINE_ROWS
        self._beats = 0

    def send(self) -> None:
        """A band that has changed, or now and then one that has not."""
        self._own.read(self._manager)
        self._beats = (self._beats + 1) % (_REPEAT_EVERY * _BANDS)
        if self._beats % _REPEAT_EVERY == 0:
            self._send_band(self._beats // _REPEAT_EVERY)
        elif self._own.rows != self._sent:
            row = 0
            while self._own.rows[row] == self._sent[row]:
                row += 1
            self._send_band(row // _BAND_ROWS)

    def take(self, frame: bytearray) -> None:
        band = frame[1] & 7
        if band < _BANDS:
            self.rival.waiting = frame[1] >> 3
            for index in range(_BAND_ROWS):
                row = band * _BAND_ROWS + index
                self.rival.rows[row] = number_at(frame, 2 + 2 * index, 2) & 0x3FF

    def _send_band(self, band: int) -> None:
        frame = self._frames.outgoing[FIELD]
        frame[1] = min(self._own.waiting, 15) << 3 | band
        for index in range(_BAND_ROWS):
            row = band * _BAND_ROWS + index
            self._sent[row] = self._own.rows[row]
            put_number(frame, 2 + 2 * index, 2, self._sent[row])
        self._frames.send(FIELD)
