"""A simulator for the measurements that run on CPython and on Unix MicroPython alike."""

from host_sim.scripting.script_player import ScriptPlayer
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

HALF_FULL = (
    ".JJJ.LLOO./SSTJZZLOO./.SSTTZZL.I/JJ.TOOIIII/J.LLOO.TTT/"
    "JZZL.SSJT./I.ZZSSOJJJ/ILLL.TOO.S/IL.ZZTTJSS/IOO.ZZTJ.S"
)


def _source_of_baseline() -> str:
    with open(__file__[: -len("bench/rig.py")] + "on_board/whole_frame.py") as file:
        return file.read()


class Rig:
    def __init__(self, baseline: bool, seed: int = 1, draws: bool = True) -> None:
        """Unless it `draws`, the bus takes its time but feeds no panel, which is much faster."""
        self.simulator = Simulator(seed=seed)
        self.circuit = self.simulator.circuit
        self.player = ScriptPlayer(self.simulator, lambda word, argument: None)
        self.probe = self.player.probe
        self._baseline = _source_of_baseline()
        if not draws:
            self.simulator.before_boot.append(self._cut_off_panel)
        if baseline:
            self.simulator.before_boot.append(self._send_whole_frames)

    def start(
        self, rules: str, pieces: str = "", stack: str = "", **settings: int
    ) -> "Iterator[int]":
        yield from self.player.booted()
        self.probe.app().ui.saves.settings.update(settings, seen_controls=1)
        self.circuit.clock.frozen = True
        self.probe.app().ui.apply_view()
        self.circuit.clock.frozen = False
        yield from self.player.play(
            [(0, "pieces", pieces), (0, "stack", stack), (0, "start", rules)]
        )

    def tap(self, button: str, down_ms: int = 30, up_ms: int = 30) -> "Iterator[int]":
        self.circuit.set_button(button, True)
        yield down_ms
        self.circuit.set_button(button, False)
        yield up_ms

    def _send_whole_frames(self) -> None:
        self.simulator.loader.load("firmware.start")
        names: dict[str, Any] = {}
        exec(self._baseline, names)
        names["send_whole_frames"](self.probe.find("Oled"), self.simulator.board_modules["machine"])

    def _cut_off_panel(self) -> None:
        def write(bus: object, address: int, data: bytes) -> int:
            self.circuit.spend_on_bus(len(data) + 1, 9, 400_000)
            return len(data)

        def write_parts(bus: object, address: int, parts: "tuple[bytes, bytes]") -> None:
            self.circuit.spend_on_bus(len(parts[0]) + len(parts[1]) + 1, 9, 400_000)

        bus = self.simulator.board_modules["machine"].I2C
        bus.writeto, bus.writevto = write, write_parts
