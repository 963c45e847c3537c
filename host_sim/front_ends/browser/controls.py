"""Stands where `LiveBoard` does on the PC, between the keyboard and the buttons' pins."""

from host_sim.front_ends.browser.typed_initials import TypedInitials
from host_sim.front_ends.keyboard import Keyboard
from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator

FRAME_MS = 10
_FRAMES_APART = 2  # closer changes of a button would be bounce to the firmware


class Controls:
    def __init__(self, simulator: Simulator, probe: Probe) -> None:
        self.simulator = simulator
        self.probe = probe
        self.keyboard = Keyboard(self)  # type: ignore[arg-type]
        self.initials = TypedInitials(simulator, probe)
        self.is_time_slow = False  # then a whole tap, or many, can fall between two frames
        # The key or finger, whether it goes down, a finger's button, and the frames to keep free.
        self._waiting: list[tuple[str, bool, str, int]] = []
        self._frame_in_ms = 0
        self._frames_free = _FRAMES_APART

    def set_button(self, name: str, pressed: bool) -> None:
        self.simulator.circuit.set_button(name, pressed)

    def add(self, source: str, down: bool, button: str = "") -> None:
        """A key, or a finger on a button. Going up, the source "" stands for all of them."""
        self._waiting.append((source, down, button, _FRAMES_APART * self.is_time_slow))

    def presses_waiting(self) -> int:
        return len([change for change in self._waiting if change[1]])

    def before(self, duration_ms: int) -> None:
        """The keyboard counts frames, so they keep their length when time is slowed."""
        if self._frame_in_ms <= 0:
            self._frame_in_ms = FRAME_MS
            while self._waiting and self._waiting[0][3] <= self._frames_free:
                self._take(*self._waiting.pop(0)[:3])
                self._frames_free = 0
            self._frames_free += 1
            self.keyboard.frame()
        self._frame_in_ms -= duration_ms

    def are_changing(self) -> bool:
        """Whether there is a press that has not reached its pin yet."""
        is_pressed = self.simulator.circuit.is_pressed
        return bool(self._waiting) or not all([is_pressed(name) for name in self.keyboard.pressed])

    def let_go(self, pause: bool) -> None:
        self.add("", False)
        if pause:
            self.pause_game()

    def pause_game(self) -> None:
        app = self.probe.app()
        if app and self.probe.screen() == "game":
            if getattr(app.ui.navigator.current, "frozen", True):
                app.ui.game.pause()  # the Controls card would take a press for "go on"
            else:
                self.set_button("pause", True)
                self.set_button("pause", False)

    def _take(self, source: str, down: bool, button: str) -> None:
        if not source:
            self.keyboard.release_all()
        elif not down:
            self.keyboard.release(source)
        elif button:
            self.keyboard.hold(source, button)
        elif not self.initials.take(source):
            self.keyboard.press(source)
