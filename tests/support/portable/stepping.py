from host_sim.scripting.probe import Probe
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.scripting.shared_clock import SharedClock, stepped_game
from host_sim.simulator import Simulator


class Echo:
    """Toggles GP0 every `period_ms`, and notes when it sees GP1 change."""

    def __init__(self, simulator, period_ms, log):
        pin = simulator.loader.load("machine").Pin
        self._time = simulator.loader.load("time")
        self._names = simulator.loader.load("firmware.boards.names")
        self._names.boots = getattr(self._names, "boots", 0) + 1
        self._load = simulator.loader.load
        self._output, self._input = pin(0, pin.OUT), pin(1, pin.IN)
        self._period_ms = self._due = period_ms
        self._level = 0
        self._log = log

    def step(self):
        assert self._load("firmware.boards.names") is self._names and self._names.boots == 1
        now = self._time.ticks_ms()
        self._log["steps"] += 1
        if self._input.value() != self._level:
            self._level ^= 1
            self._log["edges"].append(now)
        if now >= self._due:
            self._due += self._period_ms
            self._output.toggle()
        return self._due - now


def two_stepped_boards():
    first, second = Simulator(), Simulator()
    first.circuit.lines["GP0"].connect(second.circuit.lines["GP1"])
    second.circuit.lines["GP0"].connect(first.circuit.lines["GP1"])
    logs = [{"steps": 0, "edges": []} for _ in range(2)]
    clock = SharedClock(
        [first, second],
        lambda board: Echo(board, 30, logs[0]) if board is first else Echo(board, 70, logs[1]),
    )
    for _ in range(10):
        clock.advance(10)
    second.clock.cut_power()  # its output falls, and its ticks begin again
    clock.advance(50)
    clock.close()
    return logs


def two_stepped_games(steps):
    """The script is for the second. Return its states, and the first one's screen at the end."""
    # Both are roomy, as MicroPython's heap is here. A small board starts in another order.
    first, second = Simulator("esp32-s3", seed=1), Simulator(seed=1)
    states = []
    player = ScriptPlayer(second, lambda word, state: states.append(state))
    clock = SharedClock([first, second], stepped_game)
    clock.run(player.play(steps))
    return [states, Probe(first).screen()]


def import_by_old_names():
    import host_sim.script_player
    from host_sim.script_player import ScriptPlayer

    from host_sim.scripting import script_player

    host_sim.script_player.TAP_MS = 41
    return [ScriptPlayer is script_player.ScriptPlayer, script_player.TAP_MS]
