"""Reads the words of the board's log, and works out who sent each message."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tools.on_board.watch import protocol

# The senders that are no task.
TIMER, OUTSIDE, UNKNOWN = -1, -2, -3


class Message(NamedTuple):
    task: int
    signal: int
    value: int


@dataclass
class Began:
    """A handler was called."""

    time_us: int
    message: Message
    sender: int
    waiting: list[tuple[Message, int]]  # behind it, each with its sender
    follows: int | None  # the task whose handler ran just before, with no pause between them


@dataclass
class Took:
    message: Message
    duration_us: int


@dataclass
class Answered:
    duration_us: int


@dataclass
class Dropped:
    is_vital: bool


Event = Began | Took | Answered | Dropped


class BoardClock:
    """Microseconds since the first reading, from readings that wrap and are a little unsorted."""

    def __init__(self) -> None:
        self._first: int | None = None
        self.now_us = 0

    def read(self, reading: int) -> int:
        self._first = reading if self._first is None else self._first
        half = (protocol.NUMBER_MASK + 1) // 2
        ahead = (reading - self._first - self.now_us + half & protocol.NUMBER_MASK) - half
        time_us = self.now_us + ahead
        self.now_us = max(self.now_us, time_us)
        return time_us


class WordReader:
    """A message that was not waiting at the last dispatch was sent by that dispatch's task."""

    def __init__(self, clock: BoardClock, hears_timers: bool, buttons: tuple[int, ...]) -> None:
        """Unless it `hears_timers`, it takes each signal with no value for a timer's.

        The signals in `buttons` never are.
        """
        self._clock = clock
        self._hears_timers = hears_timers
        self._buttons = buttons
        self._listed: list[Message] = []
        self._waiting: list[tuple[Message, int]] = []
        self._fired: list[Message] = []
        self._running: Message | None = None
        self._was_crowded = self._is_crowded = self._has_gap = False

    def read(self, word: int) -> Iterator[Event]:
        sort, number = word >> 1 & 7, word >> 4
        if not word & 1:
            self._listed.append(Message(word >> 9 & 15, word >> 1 & 255, word >> 13))
        elif sort == protocol.BEGAN and self._listed:
            yield self._began(self._clock.read(number))
        elif sort in (protocol.TOOK, protocol.TOOK_LAST) and self._running:
            yield Took(self._running, number)
            if sort == protocol.TOOK_LAST:
                self._running, self._waiting, self._was_crowded = None, [], False
        elif sort == protocol.FIRED:
            self._fired.append(Message(number >> 8, number & 255, 0))
        elif sort == protocol.CROWDED:
            self._is_crowded = True
        elif sort == protocol.ANSWERED:
            yield Answered(number)
        elif sort in (protocol.DROPPED, protocol.DROPPED_VITAL):
            self._running, self._waiting, self._has_gap = None, [], True
            yield Dropped(sort == protocol.DROPPED_VITAL)

    def _began(self, time_us: int) -> Began:
        (message, sender), *waiting = [(each, self._sender_of(each)) for each in self._listed]
        follows = self._running.task if self._running else None
        self._running, self._waiting, self._listed, self._fired = message, list(waiting), [], []
        self._was_crowded, self._is_crowded, self._has_gap = self._is_crowded, False, False
        return Began(time_us, message, sender, waiting, follows)

    def _sender_of(self, message: Message) -> int:
        for index, (earlier, _) in enumerate(self._waiting):
            if earlier == message:
                return self._waiting.pop(index)[1]
        if message in self._fired:
            self._fired.remove(message)
            return TIMER
        if self._was_crowded or self._has_gap:
            return UNKNOWN
        if self._running:
            return self._running.task
        is_like_a_timer = not message.value and message.signal not in self._buttons
        return TIMER if is_like_a_timer and not self._hears_timers else OUTSIDE
