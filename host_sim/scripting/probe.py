"""Looks into the running firmware, and sets up games, as a debugger would.

The firmware knows nothing of this. Only scripts, tests and the colour tint use it.
"""

from host_sim.errors import InputError, ToolError
from host_sim.scripting.tracing import trace_to
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

STRIDE = 32
HIDDEN_ROWS = 4


class Probe:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self.released_menus = False  # for a recording by release 1.0; `apply_seed` passes it on

    def app(self) -> "Any":
        """The App, or None before it exists and after a crash."""
        return getattr(self._simulator.loader.modules.get("firmware.start"), "app", None)

    def find(self, name: str) -> "Any":
        """A name of the firmware, whichever module a build has put it in."""
        module = self._module_with(name)
        if module is None:
            raise ToolError("the firmware has no %s" % name)
        return getattr(module, name)

    def _module_with(self, name: str) -> "Any":
        for module_name, module in self._simulator.loader.modules.items():
            # What stands in for a moved module has no __name__, and a look would import it.
            if module_name.startswith("firmware") and hasattr(module, "__name__"):
                if hasattr(module, name):
                    return module
        return None

    def has_crashed(self) -> bool:
        """Whether the crash screen is showing."""
        module = None if self.app() else self._module_with("Power")
        return bool(module and module.Power.crashed)

    def screen(self) -> str:
        app = self.app()
        return str(app.ui.navigator.name) if app else "crash" if self.has_crashed() else "logo"

    def trace_to(self, write: "Callable[[str], object]") -> None:
        """Report every dispatch, from the next boot on."""
        trace_to(self._simulator, write)

    def apply_seed(self) -> None:
        if self.app():
            self.app().ui.seeds.fixed_seed = self._simulator.seed
            self.app().ui.released_menus = self.released_menus

    def field_size(self, rules_name: str) -> "tuple[int, int]":
        settings = self.app().ui.saves.settings
        if self.find("rules_named")(rules_name).sized_by_player:
            return settings["width"], settings["height"]
        return 10, 20

    def start(self, rules_name: str, pieces: str = "", stack: str = "") -> None:
        """Begin a game with its first piece spawned and shown, in no time. Call it when idle."""
        app = self.app()
        if app is None:
            raise ToolError("no game can start, because the firmware has crashed")
        width, height = self.field_size(rules_name)
        rows = stack.split("/")
        if stack and (len(rows[0]) != width or len(rows) > height):
            raise InputError(
                "the stack is %d by %d, but the field is %d by %d"
                % (len(rows[0]), len(rows), width, height)
            )
        self._simulator.clock.frozen = True
        try:
            app.ui.navigator.show("game", self.find("RULE_NAMES").index(rules_name))
            app.kernel.run()
            if self.screen() == "link":
                self._prepare_at_first_piece(pieces, stack)
            else:
                self._prepare(pieces, stack)
                app.ui.navigator.current.begin_play()
            while app.step():
                pass
        finally:
            self._simulator.clock.frozen = False

    def _prepare(self, pieces: str, stack: str) -> None:
        app = self.app()
        manager, rows = app.manager, stack.split("/")
        board, names = manager.board, self._letters()
        if stack:
            board.setup(board.width, board.height)  # in place of dig's own garbage
        for row, letters in enumerate(rows, board.floor - len(rows)):
            for column, letter in enumerate(letters):
                if letter != ".":
                    board.put(row * STRIDE + column, names.index(letter))
        if manager.rules.digs:
            manager.state.garbage_left = manager.garbage.rows_on_field()
        rival = getattr(self._match(), "game", None)  # the computer gets the same pieces
        for each in (manager, rival.manager) if rival else (manager,):
            dealer = each.block.dealer
            dealer.upcoming = [names.index(letter) for letter in pieces] + dealer.upcoming

    def _prepare_at_first_piece(self, pieces: str, stack: str) -> None:
        """In versus, that is when the other board is ready too."""
        game = self.app().ui.game

        def spawn() -> None:
            type(game).spawn(game)  # not what an earlier `start` has left waiting in its place

        def prepare_and_spawn() -> None:
            game.spawn = spawn
            if game.manager.rules.name == "versus":
                self._prepare(pieces, stack)
            spawn()

        game.spawn = prepare_and_spawn

    def _letters(self) -> str:
        return ".%sx" % "".join([piece[0] for piece in self.find("PIECES")])

    def _match(self) -> "Any":
        return getattr(self.app().ui, "match", None)

    def state(self) -> "dict[str, Any]":
        circuit = self._simulator.circuit
        state: dict[str, Any] = {
            "screen": self.screen(),
            "status": "GAME_OFF",
            "bus_bytes": circuit.bus_bytes,
            "buzzer_hz": circuit.buzzer_hertz(),
            "time_ms": circuit.clock.now_us // 1000,
            "panel_on": circuit.panel.is_lit(),
        }
        if self.app():
            state.update(self._game_state(self.app()))
        return state

    def _game_state(self, app: "Any") -> "dict[str, Any]":
        manager, saves = app.manager, app.ui.saves
        board, block, game = manager.board, manager.block, manager.state
        status, letters = self.find("status_of")(game.phase), self._letters()
        score, level, lines = game.score, game.level, game.lines
        screen = self.screen()
        finished = screen in ("game_over", "name") or (screen, status) == ("game", "GAME_OVER")
        if finished:
            score, level, lines = app.ui.keeper.last_game[2:]
        in_game = status != "GAME_OFF"
        piece = None
        if block.kind and in_game:
            places = [block.origin + offset for offset in block.shape[0]]
            cells = [[place % STRIDE, place // STRIDE - HIDDEN_ROWS] for place in places]
            piece = {"kind": letters[block.kind], "cells": sorted(cells)}
        upcoming = block.dealer.upcoming[: 3 if manager.rules.guideline else 1] if in_game else []
        return {
            "status": status,
            "rules": manager.rules.name if in_game or finished else saves.settings["rules"],
            "score": score,
            "level": level,
            "lines": lines,
            "piece": piece,
            "next": "".join([letters[kind] for kind in upcoming]),
            "hold": letters[block.held] if block.held and in_game else None,
            "stack": [
                "".join([letters[board.cells[row * STRIDE + x]] for x in range(board.width)])
                for row in range(HIDDEN_ROWS, board.floor)
            ],
            "charts": {
                name: list(chart) for name, chart in saves.charts.items() if type(chart) is list
            },
            "settings": dict(saves.settings),
            "garbage": manager.garbage.waiting if manager.rules.rival and in_game else 0,
            "outcome": self._match() and self._match().outcome,
            "can_continue": saves.paused_game() is not None,
        }
