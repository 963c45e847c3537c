"""Two boards on one clock, with wires between their links that a test can spoil."""

import random

from host_sim.hardware.cable import Cable, link_lines
from host_sim.hardware.circuit import Line
from host_sim.scripting.probe import Probe
from host_sim.scripting.shared_clock import SharedClock
from host_sim.simulator import Simulator
from tests.support.wires import Wire


class Player:
    def __init__(self, boards, index):
        self.boards, self.simulator = boards, boards.simulators[index]
        self.probe = Probe(self.simulator)

    def tap(self, buttons):
        for button in buttons.split():
            for pressed in (True, False):
                self.simulator.circuit.set_button(button, pressed)
                self.boards.wait(40)
        return self

    def start(self, pieces="", stack=""):
        self.boards.clock.settle()
        self.probe.start("versus", pieces, stack.replace(" ", "/"))
        return self

    def top_out(self):
        while self.status == "GAME_ON":
            self.tap("hard")
        return self

    @property
    def news(self):
        return self.probe.app().ui.match.news()[0].decode()

    def __getattr__(self, key):
        return self.probe.state()[key]


class SpoiltWire(Wire):
    """From one pin to another."""

    def __init__(self, tx, rx, chance, faults):
        super().__init__(chance, faults)
        self._start, self._end = Line("start"), Line("end")
        self._start.listener = self
        self._start.connect(tx)
        self._end.connect(rx)

    def hear(self, byte, delay_us, baud_rate):
        self.send([byte])

    def advance(self, duration_ms):
        self.now_ms += duration_ms
        for byte in self.arrivals():
            self._end.send(byte, 0, 115_200)


class LinkedBoards:
    def __init__(self, faults=0.0, boards=("pico", "pico")):
        self.simulators = [Simulator(board, seed=seed) for seed, board in enumerate(boards, 1)]
        self._spoilt = []
        if faults:
            chance, (one, two) = random.Random(1), map(link_lines, self.simulators)
            for (tx, _), (_, rx) in ((one, two), (two, one)):
                self._spoilt.append(SpoiltWire(tx, rx, chance, faults))
        else:
            self._cable = Cable(*self.simulators)
        self.console = []
        for simulator in self.simulators:
            simulator.console = self.console.append
        self.clock = SharedClock(self.simulators)
        self.one, self.two = self.players = [Player(self, index) for index in range(2)]
        self.wait(1100)

    def wait(self, duration_ms):
        for _ in range(duration_ms // 5):
            for wire in self._spoilt:
                wire.advance(5)
            self.clock.advance(5)
        return self

    def plug(self, plugged):
        self._cable.plug(plugged)
        return self

    def playing(self):
        self.one.start()
        self.two.start()
        return self.wait(1500)

    def each(self, key):
        return [getattr(player, key) for player in self.players]
