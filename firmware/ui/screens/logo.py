"""Logo: the first picture, with the start-up tune."""

from firmware.gui.signals import SCREEN_TIMEOUT
from firmware.ui.art.tunes import TUNE_STARTUP
from firmware.ui.screen import Screen
from firmware.ui.views.splash import paint_splash


class LogoScreen(Screen):
    """The argument is how many milliseconds it stays."""

    def enter(self) -> None:
        self.sound.effect(TUNE_STARTUP)
        self.navigator.after(SCREEN_TIMEOUT, self.argument)

    def press(self, button: int) -> None:
        self.navigator.show("menu")

    def handle(self, signal: int, value: int) -> None:
        self.navigator.show("menu")

    def paint(self) -> None:
        paint_splash(self.painter)


SCREEN = LogoScreen
