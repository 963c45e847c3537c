"""Pause: the game is saved, and waits."""

from micropython import const

from firmware.game.rules import RULE_NAMES
from firmware.game.snapshot import take_snapshot
from firmware.gui.button_ids import LEFT, PAUSE_BUTTON
from firmware.gui.choices import UNPAINTED, paint_column
from firmware.ui.screen import Screen
from firmware.ui.signals import PAUSED_GAME

_VIEW = const(4)


class PauseScreen(Screen):
    choices: "tuple[bytes, ...]" = (b"RESUME", b"CONTROLS", b"RESTART", b"QUIT", b"VIEW")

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
            if button == LEFT and not self.chosen:
                self.chosen = _VIEW  # and from there to QUIT, which hands know to be one press left
            super().press(button)

    def confirm(self) -> None:
        choice = self.choices[self.chosen]
        if choice == b"RESUME":
            self.navigator.show("game", PAUSED_GAME)
        elif choice == b"CONTROLS":
            self.navigator.show("controls")
        elif choice == b"VIEW":
            self.saves.choose("turns", (self.saves.settings["turns"] + 1) % 4)
            self.ui.apply_view()
            self.keeper.save_soon()
            self.dirty = True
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
        self.paint_move(UNPAINTED)

    def paint_move(self, was: int) -> None:
        top, pitch = (26, 18) if self.painter.upright else (13, 10)
        paint_column(self.painter, self.choices, self.chosen, top, pitch, was)


SCREEN = PauseScreen
