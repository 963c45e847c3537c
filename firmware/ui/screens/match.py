"""Game, in a duel or in versus."""

from firmware.game.phases import GAME_OVER, PAUSE
from firmware.game.rules import RIVAL_LINK
from firmware.game.signals import SCREEN_GAME_PAUSED, SCREEN_GARBAGE_ROSE
from firmware.gui.signals import SCREEN_TIMEOUT
from firmware.ui.context import Context
from firmware.ui.screens.game import GameScreen
from firmware.ui.signals import PAUSED_GAME
from firmware.ui.views.match_hud import MatchHud


class MatchScreen(GameScreen):
    def __init__(self, ui: Context, argument: int) -> None:
        super().__init__(ui, argument)
        assert ui.match
        self.match = ui.match
        self._stack_has_risen = False

    def enter(self) -> None:
        if self.argument == PAUSED_GAME or self.match.get_ready():
            super().enter()
        else:
            self.game.quit()
            self.navigator.show("link")

    def start_game(self) -> None:
        self.game.start(self.match.rules, self.match.seed())

    def wait_for_play(self, counts_down: bool = False) -> None:
        super().wait_for_play(self.match.rules.rival == RIVAL_LINK)  # both boards count together
        self.match.set_up()

    def set_up_view(self, is_demo: bool = False) -> None:
        super().set_up_view()
        self.hud = MatchHud(self.painter, self.manager, self.field, self.match)

    def begin_play(self) -> None:
        super().begin_play()
        self.match.play(self.argument != PAUSED_GAME)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_TIMEOUT and self.manager.state.phase == GAME_OVER:
            return  # the rival has ended the round during the countdown
        if signal == SCREEN_GARBAGE_ROSE:
            self._stack_has_risen = True
        elif signal == SCREEN_GAME_PAUSED and self.manager.state.phase == PAUSE:
            self.match.paused()
        super().handle(signal, value)

    def draw(self) -> bool:
        """The new piece goes first, and the risen stack in a later step of the loop."""
        busy = super().draw()
        if self._stack_has_risen and not busy:
            self._stack_has_risen = False
            self.field.paint_stack()
            return True
        return busy

    def game_ended(self) -> None:
        self.match.ended()
        super().game_ended()


SCREEN = MatchScreen
