from binascii import crc32

from host_sim.scripting.script_player import ScriptPlayer
from host_sim.simulator import Simulator


def run_program(main, steps, board="pico"):
    """What it prints, and the state at each `state` step, with a checksum of the panel."""
    simulator = Simulator(board, seed=7, main=main)
    said, states = [], []
    simulator.console = said.append

    def note(word, state):
        state["panel"] = crc32(simulator.panel.pixels())
        states.append(state)

    player = ScriptPlayer(simulator, note)
    simulator.run(player.play(player.prepare(steps)))
    return ["".join(said), states]
