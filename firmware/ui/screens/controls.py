"""Controls: the card, from the Pause menu."""

from firmware.ui.screen import Screen
from firmware.ui.views.controls_card import paint_controls


class ControlsScreen(Screen):
    def press(self, button: int) -> None:
        self.navigator.show("pause")

    def paint(self) -> None:
        paint_controls(self.painter, self.manager.rules.guideline, self.saves.settings["chord"])


SCREEN = ControlsScreen
