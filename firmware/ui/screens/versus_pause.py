"""Pause, in versus: either board may have asked for it, or the wire has gone."""

from firmware.gui.button_ids import PAUSE_BUTTON
from firmware.gui.choices import paint_column
from firmware.ui.context import Context
from firmware.ui.matches.versus import Versus
from firmware.ui.screen import Screen
from firmware.ui.views.captions import paint_caption


class VersusPauseScreen(Screen):
    choices = (b"RESUME", b"CONTROLS", b"VIEW", b"GIVE UP")

    def __init__(self, ui: Context, argument: int) -> None:
        super().__init__(ui, argument)
        assert isinstance(ui.match, Versus)
        self._versus = ui.match

    def press(self, button: int) -> None:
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
            self.dirty = True
        else:
            self._versus.finish()

    def paint(self) -> None:
        headline, advice = self._versus.news()
        self.painter.title(headline or b"PAUSED")
        paint_caption(self.painter, advice or b"EITHER BOARD CAN RESUME")
        top, pitch = (26, 18) if self.painter.upright else (13, 10)
        paint_column(self.painter, self.choices, self.chosen, top, pitch)


SCREEN = VersusPauseScreen
