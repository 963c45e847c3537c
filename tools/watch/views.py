"""Shows a watched board in the kit's window or in the terminal, with what is inside it."""

import time
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from firmware.boards.names import BUTTON_NAMES
from host_sim.front_ends.live import FRAME_MS, LiveBoard
from host_sim.loading.program_files import MAIN
from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator
from tools.watch.figures import HEADING, Row
from tools.watch.session import Session

_PLAY_SCREENS = ("game", "standby")
_NOTES_EVERY_S = 0.2


class _ScreenProbe(Probe):
    """The keyboard asks whether a menu shows, since the arrows mean something else there."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def app(self) -> Any:
        screen = SimpleNamespace(may_sleep=self._session.screen not in _PLAY_SCREENS)
        return SimpleNamespace(ui=SimpleNamespace(navigator=SimpleNamespace(current=screen)))


class WatchedBoard(LiveBoard):
    """Its simulator never runs. It only holds the panel and the buttons for the front ends."""

    def __init__(self, session: Session, serve: Callable[[], bool]) -> None:
        """`serve` talks to the board for a moment, and returns whether to go on."""
        super().__init__(Simulator())
        self.simulator.panel = session.panel.chip()
        self.probe = _ScreenProbe(session)
        self._session = session
        self._serve = serve
        self._notes: list[Row] = []
        self._noted_at = 0.0
        session.console = lambda text: self.simulator.console(text)

    def set_button(self, name: str, pressed: bool) -> None:
        super().set_button(name, pressed)
        states = map(self.simulator.circuit.is_pressed, BUTTON_NAMES)
        self._session.frames.hold(sum(down << place for place, down in enumerate(states)))

    def pause_game(self) -> None:
        """Someone may be playing on the board itself, whatever this window does."""

    def run(self, frame: Callable[[], bool]) -> None:
        while frame():
            due = time.monotonic() + FRAME_MS / 1000
            while time.monotonic() < due:
                if not self._serve():
                    return
            self.simulator.panel = self._session.panel.chip()
            self.simulator.main = None if self._session.screen else MAIN  # which sets the keys

    def notes(self, count: int) -> list[Row]:
        """So many rows, which change slowly enough to be read."""
        if len(self._notes) != count or time.monotonic() - self._noted_at > _NOTES_EVERY_S:
            self._noted_at, self._notes = time.monotonic(), self._fresh_notes(count)
        return self._notes

    def _fresh_notes(self, count: int) -> list[Row]:
        session = self._session
        figures = [(line,) for line in session.figures.lines()]
        if not session.target.has_panel:
            figures.insert(0, ("This board's heap has no room for the picture and the keys.",))
        room = max(count - len(figures) - 3, 0)
        prints = [(_printable(line),) for line in session.latest_prints]
        prints = prints[len(prints) - min(len(prints), (room + 2) // 3) :]
        handlers = session.figures.handler_rows()[: (room - len(prints)) // 2]
        room -= len(prints) + len(handlers)
        signals = [(" ".join(line.split()),) for line in session.latest_signals]
        rows: list[Row] = [*figures, HEADING, *handlers, ("Signals",)]
        rows += [*signals[max(len(signals) - room, 0) :], *[("Printed",)] * bool(prints), *prints]
        return (rows + [("",)] * count)[:count]


def _printable(line: str) -> str:
    return "".join(filter(str.isprintable, line))
