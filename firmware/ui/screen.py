"""The base of Tetris's screens. firmware/gui/screen.py describes the hooks."""

from firmware.gui.screen import Screen as PlainScreen
from firmware.ui.context import Context


class Screen(PlainScreen):
    def __init__(self, ui: Context, argument: int) -> None:
        super().__init__(ui, argument)
        self.ui = ui
        self.saves = ui.saves
        self.keeper = ui.keeper
        self.game = ui.game
        self.manager = ui.manager

    def back(self) -> None:
        self.ui.go_back(self)
