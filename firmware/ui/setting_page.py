"""The base of Setting and of the screens within it."""

from firmware.ui.screen import Screen
from firmware.ui.settings import SETTINGS


class SettingPage(Screen):
    """Changes are written once, on leaving them all."""

    def leave(self) -> None:
        if self.ui.name not in ("setting", "field_size", "help"):
            self.ui.save()

    def step(self, name: str, by: int) -> None:
        _, lowest, highest = SETTINGS[name]
        settings = self.saves.settings
        settings[name] = lowest + (settings[name] - lowest + by) % (highest - lowest + 1)
        self.dirty = True
