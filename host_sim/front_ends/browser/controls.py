"""Stands where `LiveBoard` does on the PC, between the keyboard and the buttons' pins."""

from host_sim.front_ends.keyboard import Keyboard
from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator

FRAME_MS = 10


class Controls:
    def __init__(self, simulator: Simulator, probe: Probe) -> None:
        self.simulator = simulator
        self.probe = probe
        self.keyboard = Keyboard(self)  # type: ignore[arg-type]
        self._frame_in_ms = 0

    def set_button(self, name: str, pressed: bool) -> None:
        self.simulator.circuit.set_button(name, pressed)

    def before(self, duration_ms: int) -> None:
        """The keyboard counts frames, so they keep their length when time is slowed."""
        if self._frame_in_ms <= 0:
            self._frame_in_ms = FRAME_MS
            self.keyboard.frame()
        self._frame_in_ms -= duration_ms

    def are_changing(self) -> bool:
        """Whether the keyboard has a press that has not reached its pin yet."""
        return not all([self.simulator.circuit.is_pressed(name) for name in self.keyboard.pressed])

    def let_go(self, pause: bool) -> None:
        if pause and self.probe.app() and self.probe.screen() == "game":
            self.set_button("pause", True)  # first, or letting go of a chord would drop the piece
            self.set_button("pause", False)
        self.keyboard.release_all()
