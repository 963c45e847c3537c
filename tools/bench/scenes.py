"""Save files that put a benchmark's game where it is needed: Continue then leads there."""

from collections.abc import Iterator

from host_sim.script_player import ScriptPlayer
from host_sim.simulator import Simulator

HALF_FULL = "/".join(
    (".JJJ.LLOO.", "SSTJZZLOOI", ".SSTTZZL.I", "JJ.TOOIIII", "J.LLOO.TTT",
     "JZZL.SSJT.", "I.ZZSSOJJJ", "ILLL.TOO.S", "IL.ZZTTJSS", "IOO.ZZTJ.S")
)  # fmt: skip


def paused_game(stack: str = "", rules: str = "kit", **settings: int) -> dict[str, bytes]:
    """The files of a flash on which a T is waiting above this stack."""
    simulator = Simulator(seed=1)
    player = ScriptPlayer(simulator, lambda word, argument: None)

    def director() -> Iterator[int]:
        yield from player.booted()
        player.probe.app().ui.saves.settings.update(settings, seen_controls=1)
        steps = [("pieces", "TTTT"), ("stack", stack), ("start", rules), ("tap", "pause")]
        yield from player.play([(0, word, argument) for word, argument in steps])

    simulator.run(director())
    return {
        name: data for name, data in simulator.flash.in_memory.items() if name.startswith("save")
    }
