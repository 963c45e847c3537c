"""Pause, in a duel: the computer's game is saved too."""

from firmware.ui.screens.pause import PauseScreen


class DuelPauseScreen(PauseScreen):
    def enter(self) -> None:
        super().enter()
        saved, duel = self.saves.paused_game(), self.ui.match
        if saved and self.navigator.previous == "game" and duel:
            saved.update(duel.snapshot())


SCREEN = DuelPauseScreen
