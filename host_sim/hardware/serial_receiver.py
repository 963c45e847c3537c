"""The receiving half of a UART. Once it has grown to its load, it allocates nothing."""

from host_sim.hardware.clock import Clock

_GARBLED = 0xFF


class _Queue:
    def __init__(self) -> None:
        self._slots = [0] * 64
        self._start = self.count = 0

    def first(self) -> int:
        return self._slots[self._start]

    def add(self, number: int) -> None:
        if self.count == len(self._slots):
            slots, start = self._slots, self._start
            self._slots, self._start = slots[start:] + slots[:start] + [0] * self.count, 0
        self._slots[(self._start + self.count) % len(self._slots)] = number
        self.count += 1

    def take(self) -> int:
        number = self.first()
        self._start = (self._start + 1) % len(self._slots)
        self.count -= 1
        return number


class SerialReceiver:
    """It listens on a `Line`. A byte that arrives while `room` others wait is lost."""

    def __init__(self, clock: Clock, baud_rate: int, room: int) -> None:
        self.baud_rate = baud_rate
        self._clock = clock
        self._room = room
        self._on_the_wire, self._due_us, self._arrived = _Queue(), _Queue(), _Queue()

    def hear(self, byte: int, delay_us: int, baud_rate: int) -> None:
        """Its stop bit ends in `delay_us`."""
        self.count()
        in_step = 20 * abs(baud_rate - self.baud_rate) < self.baud_rate
        self._on_the_wire.add(byte if in_step else _GARBLED)
        self._clock.stir_at_us = self._clock.now_us + delay_us
        self._due_us.add(self._clock.stir_at_us)

    def count(self) -> int:
        while self._due_us.count and self._due_us.first() <= self._clock.now_us:
            self._due_us.take()
            byte = self._on_the_wire.take()
            if self._arrived.count < self._room:
                self._arrived.add(byte)
        return self._arrived.count

    def take(self) -> int:
        return self._arrived.take()
