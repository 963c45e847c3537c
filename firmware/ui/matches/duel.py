"""Duel: the rival is a second game on this kernel, which the computer plays."""

from micropython import const

from firmware.game.game import Game
from firmware.game.manager import Manager
from firmware.game.phases import PAUSE
from firmware.game.rules import Rules
from firmware.game.signals import RIVAL_TOPPED_OUT
from firmware.game.snapshot import take_snapshot
from firmware.match.computer_player import ComputerPlayer
from firmware.match.outline import Outline
from firmware.ui.matches.match import Match
from firmware.ui.signals import (
    TASK_MATCH,
    TASK_RIVAL,
    TASK_RIVAL_BLOCK,
    TASK_RIVAL_BOARD,
    TASK_RIVAL_STATE,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.ui.matches.ports import Host


class Duel(Match):
    pause_screen = "duel_pause"

    def __init__(self, ui: "Host", rules: Rules) -> None:
        super().__init__(ui, rules)
        manager = Manager(TASK_RIVAL, TASK_RIVAL_BLOCK, TASK_RIVAL_BOARD, TASK_RIVAL_STATE)
        manager.rival_task = ui.game.manager.board_task
        self.game = Game(ui.kernel, ui.timers, manager)
        self._player = ComputerPlayer(ui.kernel, ui.timers, self.game, TASK_MATCH)
        self._think = self._player.think
        self._outline = Outline()

    def open(self) -> None:
        super().open()
        self.ui.jobs.append(self._think)

    def close(self) -> None:
        super().close()
        self.ui.jobs.remove(self._think)
        self.let_go(TASK_RIVAL, TASK_RIVAL_BLOCK, TASK_RIVAL_BOARD, TASK_RIVAL_STATE)

    def handle(self, signal: int, value: int) -> None:
        if signal == RIVAL_TOPPED_OUT and self.in_play:
            self.decide("won")
            self.finish()

    def set_up(self) -> None:
        super().set_up()
        own, saved = self.ui.game.manager, self.ui.saves.paused_game()
        own.rival_task = TASK_RIVAL_BOARD
        if own.state.phase == PAUSE and saved:
            self.outcome = None
            self.strength = saved["strength"]
            self.game.restore(saved["rival"])
        else:
            self.strength = self.ui.saves.settings["strength"]
            self.game.start(self.rules, own.seed)

    def play(self, is_new: bool) -> None:
        if is_new:
            self.game.spawn()
        else:
            self.game.resume()
        self._player.play(self.strength, self.ui.game.manager.seed)

    def paused(self) -> None:
        self._player.stop()
        self.game.pause()

    def ended(self) -> None:
        super().ended()
        self.decide("lost")  # unless it is won already
        self._player.stop()
        self.game.halt()

    def snapshot(self) -> "dict[str, Any]":
        return {"strength": self.strength, "rival": take_snapshot(self.game.manager)}

    def rival(self) -> Outline:
        self._outline.read(self.game.manager)
        return self._outline

    def rival_name(self) -> bytes:
        return b"CPU %d" % self.strength
