"""The figures that are measured on the simulator, in virtual time."""

import random
from collections.abc import Iterator

from tools.bench.rig import HALF_FULL, Rig

TICKS = 1000
TICK_MS = 500


def bus_bytes(baseline: bool) -> dict[str, int]:
    """The most that each action costs, over all pieces, positions and columns."""
    rig = Rig(baseline)
    most = dict.fromkeys(("move", "turn", "fall", "still"), 0)

    def cost(name: str, action: Iterator[int]) -> Iterator[int]:
        before = rig.circuit.bus_bytes
        yield from action
        most[name] = max(most[name], rig.circuit.bus_bytes - before)

    def director() -> Iterator[int]:
        for letter in "IOTSZJL":
            yield from rig.start("kit", letter, HALF_FULL)
            rig.probe.app().ui.navigator.cancel(rig.probe.find("TT_GAME_TIME_TICK"))
            for _ in range(4):
                yield from cost("fall", rig.tap("soft"))
                yield from cost("turn", rig.tap("rotate"))
                for button in ["left"] * 5 + ["right"] * 9 + ["left"] * 4:
                    yield from cost("move", rig.tap(button))
        yield from rig.tap("pause", up_ms=100)
        yield from cost("still", iter([10_000]))

    rig.simulator.run(director())
    return most


def tick_drift_ms(baseline: bool) -> int:
    """How far the thousandth tick is off while the buttons never rest."""
    rig = Rig(baseline, draws=False)
    times: list[int] = []
    rig.probe.trace_to(
        lambda line: times.append(int(line.split()[0])) if "TIME_TICK" in line else None
    )

    def director() -> Iterator[int]:
        chance = random.Random(1)
        yield from rig.start("kit")
        board = rig.probe.app().manager.board
        while len(times) <= TICKS:
            button = chance.choice(("left", "right", "rotate"))
            yield from rig.tap(button, chance.randint(15, 250), chance.randint(15, 30))
            if board.top_row() < board.floor:  # swept away, so that the game and its level last
                board.setup(10, 20)

    rig.simulator.run(director())
    return abs(times[TICKS] - times[0] - TICKS * TICK_MS)
