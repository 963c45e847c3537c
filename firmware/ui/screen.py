"""The base of Tetris's screens. firmware/gui/screen.py describes the hooks."""

from firmware.gui.button_ids import PAUSE_BUTTON
from firmware.gui.screen import Screen as PlainScreen
from firmware.ui.context import Context

# Where back leads, if not to the Menu. With "", it does what the pause button does.
_PARENTS = {
    "menu": "",
    "pause": "",
    "controls": "pause",
    "field_size": "setting",
    "help": "setting",
    "dial": "mode",
    "name": "game_over",
}


class Screen(PlainScreen):
    def __init__(self, ui: Context, argument: int) -> None:
        super().__init__(ui, argument)
        self.ui = ui
        self.saves = ui.saves
        self.keeper = ui.keeper
        self.game = ui.game
        self.manager = ui.manager

    def back(self) -> None:
        parent = _PARENTS.get(self.navigator.name, "menu")
        if parent and self.may_sleep:
            self.navigator.show(parent, self.argument)
        else:
            self.press(PAUSE_BUTTON)
