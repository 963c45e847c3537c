"""Saves as play goes, since a page that is closing cannot wait for its worker.

A real board saves only at a pause: a write stops its CPU, and wears its flash.
"""

from host_sim.front_ends.browser.ranking import GameNumbers
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class LiveSaves:
    def __init__(self, simulator: Simulator, first_game_number: int) -> None:
        self._simulator = simulator
        self._numbers = GameNumbers(simulator, first_game_number)
        self._kept: tuple[int, ...] = ()

    def attach(self, app: "Any") -> None:
        self._app = app
        self._numbers.attach(app.ui.saves)

    def keep_if_changed(self) -> None:
        """Call it only while the firmware rests."""
        if self._kept != self._progress():
            self.keep()

    def keep(self) -> None:
        """Write what the firmware would if the player paused now."""
        ui = self._app.ui
        game = self._running_game()
        if game:
            ui.saves.set_paused_game(game)
        ui.saves.write()
        ui.sound.sound_again()  # a write silences the buzzer
        if game:
            ui.saves.set_paused_game(None)
        self._kept = self._progress()

    def _progress(self) -> "tuple[int, ...]":
        """It changes with each piece of a game, and with each picture of a menu."""
        simulator, manager = self._simulator, self._app.manager
        if self._app.ui.navigator.current.may_sleep:
            return simulator.flash.writes, simulator.panel.changes
        return simulator.flash.writes, manager.state.phase, manager.state.pieces, manager.block.held

    def _running_game(self) -> "dict[str, Any] | None":
        ui, load = self._app.ui, self._simulator.loader.load
        phases, manager = load("firmware.game.phases"), self._app.manager
        is_on = manager.state.phase in (phases.MOVING, phases.ATTACHING, phases.PAUSE)
        if ui.navigator.name != "game" or not is_on or manager.rules.name == "versus":
            return None
        game: dict[str, Any] = load("firmware.game.snapshot").take_snapshot(manager)
        self._note_waits(game, manager)
        if ui.match:
            game.update(ui.match.snapshot())
            self._note_waits(game["rival"], ui.match.game.manager)
        return game

    def _note_waits(self, game: "dict[str, Any]", manager: "Any") -> None:
        """A pause stops these timers and notes what was left. Here they have to run on."""
        load, time = self._simulator.loader.load, self._simulator.board_modules["time"]
        if manager.state.phase == load("firmware.game.phases").PAUSE:
            return
        signals = load("firmware.game.signals")
        left_ms = {
            (task, signal): max(time.ticks_diff(due, time.ticks_ms()), 0)
            for task, signal, due, _ in self._app.timers.list_timers()
        }
        timers = (
            (manager.screen_task, signals.TT_GAME_TIME_TICK),
            (manager.block_task, signals.TT_GAME_BLOCK_LOCK),
            (manager.block_task, signals.TT_GAME_SPAWN_BLOCK),
        )
        game["waits"] = [left_ms.get(timer, -1) for timer in timers]
