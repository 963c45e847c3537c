"""Pause, in versus: either board may have asked for it, or the wire has gone."""

from micropython import const

from firmware.gui.button_ids import PAUSE_BUTTON
from firmware.gui.choices import UNPAINTED, paint_column
from firmware.gui.signals import SCREEN_TIMEOUT
from firmware.ui.context import Context
from firmware.ui.screen import Screen
from firmware.ui.views.captions import paint_caption

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.ui.matches.versus import Versus

_SURPRISE_MS = const(700)


class VersusPauseScreen(Screen):
    choices = (b"RESUME", b"CONTROLS", b"VIEW", b"GIVE UP")

    def __init__(self, ui: Context, argument: int) -> None:
        super().__init__(ui, argument)
        # No isinstance: a small heap forgets the module, and an import would make another class.
        self._versus: Versus = ui.match  # type: ignore[assignment]

    def enter(self) -> None:
        # Presses that were meant for the piece must not resume the game, or give it up.
        self._surprised = self.navigator.previous == "game" and not self._versus.paused_here
        self.navigator.after(SCREEN_TIMEOUT, _SURPRISE_MS)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_TIMEOUT:
            self._surprised = False

    def press(self, button: int) -> None:
        if self._surprised:
            return
        if button == PAUSE_BUTTON:
            self._versus.resume()
        else:
            super().press(button)

    def confirm(self) -> None:
        choice = self.choices[self.chosen]
        if choice == b"RESUME":
            self._versus.resume()
        elif choice == b"CONTROLS":
            self.navigator.show("controls")
        elif choice == b"VIEW":
            self.saves.choose("turns", (self.saves.settings["turns"] + 1) % 4)
            self.ui.apply_view()
            self.keeper.save_soon()
            self.dirty = True
        else:
            self._versus.finish()

    def paint(self) -> None:
        headline, advice = self._versus.news()
        self.painter.title(headline or b"PAUSED")
        paint_caption(self.painter, advice or b"EITHER BOARD CAN RESUME")
        self.paint_move(UNPAINTED)

    def paint_move(self, was: int) -> None:
        top, pitch = (26, 18) if self.painter.upright else (13, 10)
        paint_column(self.painter, self.choices, self.chosen, top, pitch, was)


SCREEN = VersusPauseScreen
