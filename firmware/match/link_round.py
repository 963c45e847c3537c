"""One round of versus as one board knows it: who is out, the pauses, and the attacks in flight.

Each STATUS frame repeats all of it. So a frame that is lost is made up for by the next, and one
that comes twice changes nothing.
"""

from collections import deque

from micropython import const

# How far a board has got. The last two are final, so the two boards cannot come to differ.
READY = const(0)
PLAYING = const(1)
OUT = const(2)  # it has topped out, or given up
SURVIVED = const(3)  # it heard that the rival was out while it was still playing

_MOST_UNSENT = const(32)


class Round:
    def __init__(self, number: int, was_out: bool) -> None:
        """`was_out` tells how the round before ended here, for a rival that has missed it."""
        self.number = number
        self.was_out = was_out
        self.stage = self.rival_stage = READY
        self.pauses = 0  # counts pausing and resuming alike, so it is odd while paused
        self.sent = self.received = 0  # attacks, counted to 8
        self.sending = 0  # the rows of attack number `sent`, until the rival has them
        self._unsent: deque[int] = deque((), _MOST_UNSENT)

    def outcome(self) -> "str | None":
        if self.stage == OUT and self.rival_stage == OUT:
            return "draw"
        if self.stage == OUT and self.rival_stage == SURVIVED:
            return "lost"
        return "won" if self.stage == SURVIVED else None

    def set_paused(self, paused: bool) -> None:
        if self.pauses & 1 != paused:
            self.pauses = self.pauses + 1 & 0x7F

    def go_out(self) -> None:
        if self.stage == PLAYING:
            self.stage = OUT

    def attack(self, rows: int) -> None:
        self._unsent.append(rows)
        self._send_next()

    def hear_stage(self, stage: int) -> None:
        self.rival_stage = stage
        if self.stage == READY:
            self.stage = PLAYING
        elif self.stage == PLAYING and stage == OUT:
            self.stage = SURVIVED

    def hear_pauses(self, pauses: int) -> None:
        if pauses - self.pauses & 0x7F < 0x40:  # the later count wins
            self.pauses = pauses

    def hear_attacks(self, sent: int, received: int, rows: int) -> int:
        """Return the rows of an attack that is new, or 0."""
        if received == self.sent:
            self.sending = 0
            self._send_next()
        if sent != self.received + 1 & 7:
            return 0
        self.received = sent
        return rows

    def _send_next(self) -> None:
        if self._unsent and not self.sending:
            self.sending = self._unsent.popleft()
            self.sent = self.sent + 1 & 7
