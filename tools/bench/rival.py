"""A simulated board at the other end of the emulated Pico's link."""

from collections import deque
from itertools import count

from host_sim.hardware.cable import link_lines
from host_sim.hardware.circuit import Line
from host_sim.scripting.probe import Probe
from host_sim.scripting.shared_clock import SharedClock
from host_sim.simulator import Simulator
from tools.bench.emulator import EmulatedPico

_BAUD_RATE = 115_200
_BYTES_A_MS = 11
_BOOT_MS = 2000
_TAP_MS = 60
_BUTTONS = ("left", "rotate", "right")


class SimulatedRival:
    """It chooses versus, and keeps its piece moving. Its time passes with the Pico's."""

    def __init__(self, pico: EmulatedPico) -> None:
        self._simulator = Simulator(seed=1)
        self._clock = SharedClock([self._simulator])
        self._clock.advance(_BOOT_MS)
        probe = Probe(self._simulator)
        probe.app().ui.navigator.show("game", probe.find("RULE_NAMES").index("versus"))
        self._probe, self._times_ms = probe, count()
        tx, rx = link_lines(self._simulator)
        self._on_the_wire: deque[int] = deque()
        self._ear = Line("the Pico's RX")
        self._ear.listener = self
        self._ear.connect(tx)
        self._uart = pico.chip.uart[0]
        self._uart.on_byte = lambda byte: rx.send(byte, 0, _BAUD_RATE)
        self._alarm = pico.clock.create_alarm(self._pass_a_millisecond)
        self._alarm.schedule(1e6)

    def hear(self, byte: int, delay_us: int, baud_rate: int) -> None:
        self._on_the_wire.append(byte)

    def close(self) -> None:
        self._alarm.cancel()
        self._clock.close()

    def _pass_a_millisecond(self) -> None:
        self._alarm.schedule(1e6)
        edge, since_ms = divmod(next(self._times_ms), _TAP_MS)
        if not since_ms:
            is_pressed = edge % 2 == 0 and self._probe.screen() == "game"
            self._simulator.circuit.set_button(_BUTTONS[edge // 2 % len(_BUTTONS)], is_pressed)
        self._clock.advance(1)
        for _ in range(min(len(self._on_the_wire), _BYTES_A_MS)):
            byte = self._on_the_wire.popleft()
            if self._uart.enabled:
                self._uart.feed_byte(byte)
