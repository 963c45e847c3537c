import micropython

from host_sim.scripting.pair_player import PairPlayer
from host_sim.scripting.shared_clock import stepped_game
from host_sim.simulator import Simulator


class LockedGame:
    """Its steps have the heap locked. The shared clock, which runs between them, has not."""

    locked = False

    def __init__(self, simulator):
        self._power = stepped_game(simulator)

    def step(self):
        if not LockedGame.locked:
            return self._power.step()
        micropython.heap_lock()
        try:
            return self._power.step()
        finally:
            micropython.heap_unlock()


def play(opening, locked):
    """Return the states that the steps ask for."""
    boards, states = [Simulator(seed=1), Simulator(seed=1)], []
    pair = PairPlayer(*boards, lambda board, word, state: states.append(state))

    def director():
        yield from pair.play(opening)
        for player in pair.players:  # in a list that `pieces` has not stretched
            player.probe.app().manager.block.dealer.upcoming = [1, 2, 3]
        LockedGame.locked = True
        yield from pair.play(locked)

    opening = pair.prepare(opening)
    pair.run(director(), LockedGame)
    return states
