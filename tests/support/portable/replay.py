from binascii import crc32

from host_sim.scripting.script_player import ScriptPlayer
from host_sim.simulator import Simulator


def replay(steps, board="pico", version=(1, 29), bus_takes_time=True):
    """The state, and a checksum of the panel, at each `state` step."""
    simulator = Simulator(board, seed=7, version=tuple(version))
    if not bus_takes_time:
        simulator.circuit.spend_on_bus = lambda *_: None
    seen = []
    player = ScriptPlayer(
        simulator, lambda word, state: seen.append([state, crc32(simulator.panel.pixels())])
    )
    simulator.run(player.play(steps))
    return seen
