"""The base of Tetris's screens. firmware/gui/screen.py describes the hooks."""

from micropython import const

from firmware.gui.screen import Screen as PlainScreen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.ui.context import Context

# Game and Charts take a place in RULE_SETS as their argument, or one of these.
CHOSEN_RULES = const(-1)
PAUSED_GAME = const(-2)  # the one that the manager holds


class Screen(PlainScreen):
    def __init__(self, ui: "Context", argument: int) -> None:
        super().__init__(ui, argument)
        self.ui = ui
        self.saves = ui.saves
        self.keeper = ui.keeper
        self.game = ui.game
        self.manager = ui.game.manager
