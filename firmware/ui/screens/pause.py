"""Pause: the game is saved, and waits."""

from firmware.game.phases import OFF
from firmware.game.rules import RULE_NAMES
from firmware.game.snapshot import restore_snapshot, take_snapshot
from firmware.ui.button_ids import PAUSE_BUTTON
from firmware.ui.choices import paint_column
from firmware.ui.screen import PAUSED_GAME, Screen

_PAUSE_CHOICES = (b"RESUME", b"CONTROLS", b"RESTART", b"QUIT")


class PauseScreen(Screen):
    def enter(self) -> None:
        saved = self.saves.paused_game()
        if self.ui.previous == "game":
            self.saves.set_paused_game(take_snapshot(self.ui.manager))
            self.ui.score_at_risk = False
            self.ui.save()
        elif saved:  # Standby may have used the game's objects meanwhile
            restore_snapshot(self.ui.manager, saved)

    def press(self, button: int) -> None:
        if button == PAUSE_BUTTON:
            self.ui.show("game", PAUSED_GAME)
        else:
            super().press(button)

    def choice_count(self) -> int:
        return len(_PAUSE_CHOICES)

    def confirm(self) -> None:
        choice = _PAUSE_CHOICES[self.chosen]
        if choice == b"RESUME":
            self.ui.show("game", PAUSED_GAME)
        elif choice == b"CONTROLS":
            self.ui.show("controls")
        else:
            self.saves.give_up_paused_game()
            self.ui.manager.state.enter(OFF)
            self.ui.save()
            if choice == b"RESTART":
                self.ui.show("game", RULE_NAMES.index(self.ui.manager.rules.name))
            else:
                self.ui.show("menu")

    def paint(self) -> None:
        self.painter.title(b"PAUSED")
        top, pitch = (34, 18) if self.painter.upright else (14, 13)
        paint_column(self.painter, _PAUSE_CHOICES, self.chosen, top, pitch)


SCREEN = PauseScreen
