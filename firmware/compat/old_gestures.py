"""The gesture task, for a screen that was written for release 1.0."""

from firmware.gui.signals import BUTTON_PRESSED, BUTTON_RELEASED
from firmware.ui.context import Context


class Gestures:
    def __init__(self, ui: Context) -> None:
        self._task = ui.gestures
        self._task.follow(ui.saves.settings)

    def press(self, button: int) -> None:
        self._task.take(BUTTON_PRESSED, button)

    def release(self, button: int) -> None:
        self._task.take(BUTTON_RELEASED, button)

    def handle(self, signal: int) -> None:
        self._task.handle(signal, 0)
