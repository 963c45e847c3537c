"""One whole game: the manager and its three tasks."""

from micropython import const

from firmware.game.block_task import BlockTask
from firmware.game.board_task import BoardTask
from firmware.game.manager import Manager
from firmware.game.rules import Rules
from firmware.game.signals import (
    GAME_END,
    GAME_QUIT,
    GAME_RESTORE,
    TT_GAME_BLOCK_MOVE_DOWN,
    TT_GAME_BLOCK_RESET,
    TT_GAME_BLOCK_SETUP,
    TT_GAME_BOARD_RESET,
    TT_GAME_BOARD_SETUP,
    TT_GAME_EXIT,
    TT_GAME_RESET,
    TT_GAME_SPAWN_BLOCK,
    TT_GAME_STATE_PAUSE,
    TT_GAME_STATE_RESET,
    TT_GAME_STATE_RESUME,
    TT_GAME_STATE_SETUP,
    TT_GAME_TIME_TICK,
)
from firmware.game.state_task import StateTask
from firmware.game.task import stop_timers
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# The three tasks share the highest priority, so their signals keep the order of posting,
# and a lock runs through to the next piece before any press is looked at.
_PRIORITY = const(2)
_EXIT_MS = const(2000)


class Game:
    """Each method only posts signals or sets timers; the tasks make the changes.

    As on the AK kit, the tick and the end of a game go to its screen task, which passes them to
    `handle`. A game with no screen adds `handle` itself as that task.
    """

    def __init__(self, kernel: Kernel, timers: Timers, manager: Manager) -> None:
        self._post = kernel.post
        self._timers = timers
        self.manager = manager
        kernel.add_task(manager.block_task, _PRIORITY, BlockTask(kernel, timers, manager).handle)
        kernel.add_task(manager.board_task, _PRIORITY, BoardTask(kernel, timers, manager).handle)
        kernel.add_task(manager.state_task, _PRIORITY, StateTask(kernel, timers, manager).handle)

    def start(
        self,
        rules: Rules,
        seed: int,
        speed: int = 1,
        width: int = 10,
        height: int = 20,
        first_level: int = 1,
    ) -> None:
        """Set up an empty field. Play begins with `spawn`."""
        self.halt()
        self._timers.remove(self.manager.screen_task, TT_GAME_EXIT)
        self.manager.choose(rules, seed, speed, width, height, first_level)
        self.set_up()

    def set_up(self) -> None:
        """Set up what the manager has been told to choose."""
        self._post(self.manager.board_task, TT_GAME_BOARD_SETUP)
        self._post(self.manager.block_task, TT_GAME_BLOCK_SETUP)
        self._post(self.manager.state_task, TT_GAME_STATE_SETUP)

    def restore(self, snapshot: "dict[str, Any]") -> None:
        """Bring a saved game back, paused."""
        self.manager.snapshot = snapshot
        self._post(self.manager.state_task, GAME_RESTORE)

    def spawn(self) -> None:
        self.steer(TT_GAME_SPAWN_BLOCK)

    def steer(self, signal: int, value: int = 0) -> None:
        """Send the block task one of the TT_GAME_BLOCK_* signals."""
        self._post(self.manager.block_task, signal, value)

    def pause(self) -> None:
        """SCREEN_GAME_PAUSED answers."""
        self._post(self.manager.state_task, TT_GAME_STATE_PAUSE)

    def resume(self) -> None:
        self._post(self.manager.state_task, TT_GAME_STATE_RESUME)

    def end(self) -> None:
        """As if it had topped out. TT_GAME_RESET answers."""
        self._post(self.manager.state_task, GAME_END)

    def halt(self) -> None:
        stop_timers(self._timers, self.manager)

    def quit(self) -> None:
        self.halt()
        self._post(self.manager.state_task, GAME_QUIT)

    def handle(self, signal: int, value: int) -> None:
        """TT_GAME_RESET wipes the field and the score, so read them first."""
        manager = self.manager
        if signal == TT_GAME_TIME_TICK:
            self._post(manager.block_task, TT_GAME_BLOCK_MOVE_DOWN)
        elif signal == TT_GAME_RESET:
            self._timers.set(manager.screen_task, TT_GAME_EXIT, _EXIT_MS)
            self._post(manager.board_task, TT_GAME_BOARD_RESET)
            self._post(manager.state_task, TT_GAME_STATE_RESET)
            self._post(manager.block_task, TT_GAME_BLOCK_RESET)
        elif signal == TT_GAME_EXIT:
            self.quit()
