"""The saves task: sees that no result is lost, and chooses the moment to write."""

from micropython import const

from firmware.game.manager import Manager
from firmware.game.phases import OFF
from firmware.kernel.timers import Timers
from firmware.ui.saves import Saves
from firmware.ui.signals import SAVES_QUIET, SAVES_WRITE, TASK_SAVES

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.ui.ports import KeepersSurroundings

_LOOK_AGAIN_MS = const(5)
_QUIET_MS = const(3000)


class Keeper:
    def __init__(
        self, timers: Timers, gui: "KeepersSurroundings", saves: Saves, manager: Manager
    ) -> None:
        self._timers = timers
        self._gui = gui
        self._saves = saves
        self._payload = b""  # made in a step of its own, so that neither step is a long one
        self._manager = manager
        self.score_at_risk = False  # a person's game is in neither the charts nor the saves
        self.last_game = (0, 0, 0, 0, 0)  # result, rank, score, level, lines
        self.last_figures = (0, 0, 0, 0)  # milliseconds, pieces, fours, T-spins

    def handle(self, signal: int, value: int) -> None:
        if signal == SAVES_WRITE:
            if self._gui.painter.panel.is_sending():
                self.save_soon()
            elif self._payload:
                self.save(self._payload)
            else:
                payload = self._saves.payload()
                self._gui.make_room()
                self.save_soon()
                self._payload = payload
        elif signal == SAVES_QUIET:
            if self._gui.navigator.current.may_sleep and not self._saves.would_erase():
                self.save_soon()

    def save_when_quiet(self) -> None:
        """For changes in a menu: the player may switch off without leaving it."""
        self._timers.set(TASK_SAVES, SAVES_QUIET, _QUIET_MS)

    def save_soon(self) -> None:
        """Once the picture is on the panel, since a write stops the CPU."""
        self._payload = b""
        self._timers.set(TASK_SAVES, SAVES_WRITE, _LOOK_AGAIN_MS)

    def save(self, payload: bytes = b"") -> None:
        """Write now. If that fails, a menu says so."""
        self._payload = b""
        self._timers.remove(TASK_SAVES, SAVES_WRITE)
        self._gui.navigator.notify(b"" if self._saves.write(payload) else b"NOT SAVED")
        self._gui.sound.sound_again()

    def check_paused_game(self) -> None:
        """At power-on. One that cannot go on gives its score to the charts."""
        game = self._saves.paused_game()
        if game:
            from firmware.game.snapshot_check import mend_snapshot

            if not mend_snapshot(game):
                self._saves.give_up_paused_game()

    def game_began(self) -> None:
        if self._saves.paused_game() and self._timers.is_running(TASK_SAVES, SAVES_WRITE):
            self.save()  # it was resumed before it had been written
        self._saves.set_paused_game(None)  # frees its heap; flash keeps it until the next save
        self.score_at_risk = True

    def game_paused(self, snapshot: "dict[str, Any]") -> None:
        self._saves.set_paused_game(snapshot)
        self.score_at_risk = False
        self.save_soon()

    def game_ended(self) -> None:
        state, result = self._manager.state, self._manager.result()
        rank = self._saves.record(self._manager.rules.name, result)
        self.score_at_risk = False
        self.last_game = (result, rank, state.score, state.level, state.lines)
        self.last_figures = (state.played_ms(), state.pieces, state.fours, state.t_spins)
        self.save_soon()

    def rescue(self) -> None:
        """After a crash."""
        if self.score_at_risk and self._manager.state.phase != OFF:
            self._saves.record(self._manager.rules.name, self._manager.result())
        self._saves.write()
