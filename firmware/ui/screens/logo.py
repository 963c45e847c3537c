"""Logo: the first picture, with the start-up tune."""

from firmware.ui.screen import Screen
from firmware.ui.signals import SCREEN_TIMEOUT
from firmware.ui.splash import paint_splash
from firmware.ui.tunes import TUNE_STARTUP


class LogoScreen(Screen):
    """The argument is how many milliseconds it stays."""

    def enter(self) -> None:
        self.ui.sound.effect(TUNE_STARTUP)
        self.ui.after(SCREEN_TIMEOUT, self.argument)

    def press(self, button: int) -> None:
        self.ui.show("menu")

    def handle(self, signal: int, value: int) -> None:
        self.ui.show("menu")

    def paint(self) -> None:
        paint_splash(self.painter)


SCREEN = LogoScreen
