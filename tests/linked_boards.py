"""Two boards on one clock, with wires between their links that a test can spoil."""

import random

from host_sim.probe import Probe
from host_sim.shared_clock import SharedClock
from host_sim.simulator import Simulator
from tests.wires import Port, Wire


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


class LinkedBoards:
    def __init__(self, faults=0.0):
        chance = random.Random(1)
        self.wires = [Wire(chance, faults), Wire(chance, faults)]
        self.ports = [Port(*self.wires), Port(*self.wires[::-1])]
        self.simulators = [Simulator(seed=seed) for seed in (1, 2)]
        self.console = []
        for simulator, port in zip(self.simulators, self.ports, strict=True):
            simulator.console = self.console.append
            simulator.before_boot.append(lambda s=simulator, p=port: self._wire(s, p, chance))
        self.clock = SharedClock(self.simulators)
        self.one, self.two = self.players = [Player(self, index) for index in range(2)]
        self.wait(1100)

    def _wire(self, simulator, port, chance):
        hardware = simulator.loader.load("firmware.system.hardware").Hardware
        hardware.open_link = lambda _: port.deinit() or port
        hardware.link_id = lambda _: chance.randrange(1 << 24)

    def wait(self, duration_ms):
        for _ in range(duration_ms // 5):
            for wire in self.wires:
                wire.now_ms += 5
            self.clock.advance(5)
        return self

    def plug(self, plugged):
        for wire in self.wires:
            wire.plugged = plugged
        return self

    def playing(self):
        self.one.start()
        self.two.start()
        return self.wait(1500)

    def each(self, key):
        return [getattr(player, key) for player in self.players]
