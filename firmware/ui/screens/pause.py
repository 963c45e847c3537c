"""Pause: the game is saved, and waits."""

from firmware.game.rules import RULE_NAMES
from firmware.game.snapshot import take_snapshot
from firmware.gui.button_ids import PAUSE_BUTTON
from firmware.gui.choices import paint_column
from firmware.ui.screen import PAUSED_GAME, Screen


class PauseScreen(Screen):
    choices = (b"RESUME", b"CONTROLS", b"RESTART", b"QUIT")

    def enter(self) -> None:
        saved = self.saves.paused_game()
        if self.navigator.previous == "game":
            self.keeper.game_paused(take_snapshot(self.manager))
        elif saved:  # Standby may have used the game's objects meanwhile
            self.game.restore(saved)

    def press(self, button: int) -> None:
        if button == PAUSE_BUTTON:
            self.navigator.show("game", PAUSED_GAME)
        else:
            super().press(button)

    def confirm(self) -> None:
        choice = self.choices[self.chosen]
        if choice == b"RESUME":
            self.navigator.show("game", PAUSED_GAME)
        elif choice == b"CONTROLS":
            self.navigator.show("controls")
        else:
            self.saves.give_up_paused_game()
            self.game.quit()
            self.keeper.save_soon()
            if choice == b"RESTART":
                self.navigator.show("game", RULE_NAMES.index(self.manager.rules.name))
            else:
                self.navigator.show("menu")

    def paint(self) -> None:
        self.painter.title(b"PAUSED")
        top, pitch = (34, 18) if self.painter.upright else (14, 13)
        paint_column(self.painter, self.choices, self.chosen, top, pitch)


SCREEN = PauseScreen
