"""The base of Setting and of the screens within it."""

from firmware.ui.screen import Screen
from firmware.ui.settings import SETTINGS


class SettingPage(Screen):
    """Changes are written on leaving them all, or after a few seconds without a press."""

    def leave(self) -> None:
        if self.navigator.name not in ("setting", "field_size", "help"):
            self.keeper.save_soon()

    def step(self, name: str, by: int) -> None:
        _, lowest, highest = SETTINGS[name]
        steps = self.saves.settings[name] - lowest + by
        self.saves.choose(name, lowest + steps % (highest - lowest + 1))
        self.dirty = True
