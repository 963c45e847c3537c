"""Controls: the card, from the Pause menu."""

from firmware.ui.controls_card import paint_controls
from firmware.ui.screen import Screen


class ControlsScreen(Screen):
    def press(self, button: int) -> None:
        self.ui.show("pause")

    def paint(self) -> None:
        paint_controls(self.painter, self.ui.manager.rules.guideline)


SCREEN = ControlsScreen
