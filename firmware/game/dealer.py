"""Deals the pieces. One seed gives one game on every interpreter."""

from binascii import crc32

from micropython import const

from firmware.game.pieces import KINDS

_FULL_BAG = (2 << KINDS) - 2  # one bit for each kind
_LOOK_AHEAD = const(3)


def nth_seed(seed: int, count: int) -> int:
    """For a series of games, from 0. Seeds that simply count up would give related games."""
    return crc32(b"%d %d" % (seed, count)) & 0x1FFFFF if count else seed


class Dealer:
    """Two of Wichmann and Hill's generators, whose products stay small and never allocate."""

    def __init__(self, seed: int, from_bag: bool) -> None:
        self.from_bag = from_bag
        self.bag = 0
        self.first = seed % 30268 + 1
        self.second = (seed // 30268 + seed) % 30306 + 1
        for _ in range(4):  # lets neighbouring seeds drift apart
            self._random_kind()
        self.upcoming = [self._draw() for _ in range(_LOOK_AHEAD)]

    def deal(self) -> int:
        kind = self.upcoming.pop(0)
        if len(self.upcoming) < _LOOK_AHEAD:
            self.upcoming.append(self._draw())
        return kind

    def _draw(self) -> int:
        kind = self._random_kind()
        if self.from_bag:
            self.bag = self.bag or _FULL_BAG
            while not self.bag >> kind & 1:
                kind = self._random_kind()
            self.bag ^= 1 << kind
        return kind

    def _random_kind(self) -> int:
        self.first = self.first * 171 % 30269
        self.second = self.second * 172 % 30307
        return (self.first + self.second) % KINDS + 1
