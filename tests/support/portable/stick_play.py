import gc

from host_sim.hardware.clock import UNTIL_IDLE
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.simulator import Simulator


def push_both_ways(board, config):
    """For left and then right: the bytes that were allocated, and the column that was reached."""
    simulator = Simulator(board, config=config, seed=1)
    player = ScriptPlayer(simulator, lambda word, state: None)
    stick = simulator.circuit.lines[simulator.board.port_name(config["stick_x"])]
    results = []

    def director():
        yield from player.play([(0, "pieces", "O"), (0, "start", "kit"), (0, "wait", 500)])
        for reading in (0, 65535):
            yield UNTIL_IDLE
            gc.collect()
            gc.disable()
            before = gc.mem_alloc()
            stick.analog = reading
            yield 900
            yield UNTIL_IDLE
            allocated = gc.mem_alloc() - before
            results.append([allocated, min(player.probe.state()["piece"]["cells"])[0]])

    simulator.run(director())
    return results
