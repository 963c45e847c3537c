"""Name: the initials for the last result. An optional part."""

from firmware.gui.initials_screen import InitialsScreen
from firmware.ui.context import Context
from firmware.ui.views.results import result_text


class NameScreen(InitialsScreen):
    def __init__(self, ui: Context, argument: int) -> None:
        super().__init__(ui, argument)
        self.ui, self.saves, self.keeper = ui, ui.saves, ui.keeper
        self.game, self.manager = ui.game, ui.manager

    def enter(self) -> None:
        assert self.saves.initials
        result, rank = self.keeper.last_game[:2]
        self.ask(self.saves.initials.last_used(), rank, result_text(self.manager.rules, result))

    def changed(self, initials: str) -> None:
        """What is showing counts, even if the player walks away."""
        assert self.saves.initials
        self.saves.initials.sign(self.manager.rules.name, self.keeper.last_game[1], initials)
        self.keeper.save_when_quiet()

    def done(self, initials: str) -> None:
        self.navigator.show("game_over")

    def leave(self) -> None:
        self.changed(self.initials())
        self.keeper.save_soon()


SCREEN = NameScreen
