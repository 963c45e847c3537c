"""A serial wire that a test can spoil, and a port at its end."""

import heapq
import itertools


class Wire:
    """Of each `1 / faults` bytes, one is dropped, repeated, changed, delayed or joined by noise."""

    def __init__(self, chance, faults=0.0):
        self.chance, self.faults, self.plugged = chance, faults, True
        self.now_ms = self._stalled_until = 0
        self._order = itertools.count()
        self._on_the_way = []

    def send(self, data):
        for byte in data if self.plugged else b"":
            fault = self.chance.randrange(6) if self.chance.random() < self.faults else None
            if fault == 0:  # it holds up those behind it
                self._stalled_until = self.now_ms + self.chance.randrange(60)
            due_ms = max(self.now_ms + 1, self._stalled_until)
            due_ms += self.chance.randrange(200) if fault == 1 else 0  # they overtake it
            noise = self.chance.randrange(256)
            flipped = byte ^ 1 << self.chance.randrange(8)
            for each in {2: [], 3: [byte, byte], 4: [flipped], 5: [byte, noise]}.get(fault, [byte]):
                heapq.heappush(self._on_the_way, (due_ms, next(self._order), each))

    def arrivals(self):
        while self._on_the_way and self._on_the_way[0][0] <= self.now_ms:
            yield heapq.heappop(self._on_the_way)[2]


class Port:
    def __init__(self, outward, inward):
        self.outward, self.inward = outward, inward
        self._received = bytearray()

    def any(self):
        self._received.extend(self.inward.arrivals())
        return len(self._received)

    def readinto(self, buffer, count):
        assert count <= len(self._received), "a real one would wait"
        buffer[:count], self._received = self._received[:count], self._received[count:]
        return count

    def write(self, data):
        self.outward.send(data)

    def deinit(self):
        self.any()
        self._received.clear()
