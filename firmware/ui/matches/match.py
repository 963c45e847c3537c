"""The match task: what duel and versus have in common."""

from micropython import const

from firmware.game.rules import Rules
from firmware.match.outline import Outline
from firmware.ui.matches.tallies import add_to_tally
from firmware.ui.signals import TASK_MATCH

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.ui.matches.ports import Host

_PRIORITY = const(1)


def _ignore(signal: int, value: int) -> None:
    pass


class Match:
    """It lasts from one screen to the next, as long as they are those of a match.

    The screens call the hooks. The rival's news comes as signals.
    """

    pause_screen = "pause"
    strength = 1

    def __init__(self, ui: "Host", rules: Rules) -> None:
        self.ui = ui
        self.rules = rules
        self.outcome: str | None = None  # won, lost or draw
        self.wins = self.losses = 0  # of this sitting
        self.in_play = False  # from a round's set-up until this board's game has ended

    def open(self) -> None:
        self.wins = self.losses = 0
        self.ui.kernel.add_task(TASK_MATCH, _PRIORITY, self.handle)

    def close(self) -> None:
        self.in_play = False

    def finish_closing(self) -> None:
        """For one that lingers after `close`. The next match needs its task."""

    def let_go(self, *tasks: int) -> None:
        """Once it is closed, so that its objects and its code can leave the heap."""
        for task in tasks + (TASK_MATCH,):
            self.ui.timers.remove_all(task)
            self.ui.kernel.add_task(task, _PRIORITY, _ignore)
        del self.ui.matches[self.rules.name]

    def handle(self, signal: int, value: int) -> None:
        """News of the rival."""

    def get_ready(self) -> bool:
        """For a new round. Return False if the rival has yet to be waited for."""
        self.outcome = None
        return True

    def seed(self) -> int:
        return self.ui.seeds.new_seed()

    def set_up(self) -> None:
        """This board's game has been started, or is about to go on."""
        self.in_play = True

    def play(self, is_new: bool) -> None:
        """The countdown is over."""

    def paused(self) -> None:
        """This board's game has paused."""

    def ended(self) -> None:
        """This board's game is over, whoever has won."""
        self.in_play = False

    def snapshot(self) -> "dict[str, Any]":
        """What a saved match has beyond this board's game."""
        return {}

    def rival(self) -> Outline:
        raise NotImplementedError

    def rival_name(self) -> bytes:
        return b"RIVAL"

    def news(self) -> "tuple[bytes, bytes]":
        """Two short lines on the rival, for a screen that waits or shows the result."""
        return b"", b""

    def decide(self, outcome: str) -> None:
        if self.outcome is None:
            self.outcome = outcome
            if outcome != "draw":
                self.wins += outcome == "won"
                self.losses += outcome == "lost"
                add_to_tally(self.ui.saves, self.rules, self.strength, outcome == "won")
                self.ui.keeper.save_soon()

    def finish(self) -> None:
        """End this board's game, since the rival's has ended."""
        ui = self.ui
        if ui.navigator.name == "game":
            ui.game.end()
        else:  # it is paused
            self.ended()
            ui.saves.set_paused_game(None)
            ui.keeper.game_ended()
            ui.game.quit()
            ui.navigator.show("game_over")
