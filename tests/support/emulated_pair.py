"""Two emulated Picos, in step with each other, with UART 0 of each wired to the other's."""

from collections import deque

BYTES_A_MS = 11  # at 115,200 baud


class EmulatedPair:
    def __init__(self, one, two):
        self.picos, self.plugged = (one, two), True
        self._wires = (deque(), deque())  # to the first, and to the second
        for pico, wire in zip(self.picos, self._wires[::-1], strict=True):
            uart = pico.chip.uart[0]
            uart.on_byte = lambda byte, wire=wire: self.plugged and wire.append(byte)

    def run(self, duration_ms):
        for _ in range(duration_ms):
            for pico, wire in zip(self.picos, self._wires, strict=True):
                uart = pico.chip.uart[0]
                for _ in range(min(len(wire), BYTES_A_MS)):
                    byte = wire.popleft()
                    if uart.enabled:
                        uart.feed_byte(byte)
                pico.run(1)

    def run_until(self, done, limit_ms):
        for _ in range(limit_ms // 10):
            if done():
                return
            if any(b"Traceback" in pico.console for pico in self.picos):
                break
            self.run(10)
        raise AssertionError([pico.console.decode() for pico in self.picos])

    def press(self, pico, *buttons):
        for pressed in (True, False):
            for button in buttons:
                pico.set_button(button, pressed)
            self.run(80)
