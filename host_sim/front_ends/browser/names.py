"""Names the tasks, signals and phases that the page shows."""

from host_sim.scripting.plain_names import PlainNames, constants_in
from host_sim.simulator import Simulator


class Names(PlainNames):
    def __init__(self, simulator: Simulator, source: str = "") -> None:
        super().__init__(simulator.loader)

    def phase(self, phase: int) -> str:
        constants = constants_in(self._loader.load("firmware.game.phases").__dict__)
        return [name for name in constants if constants[name] == phase][0]
