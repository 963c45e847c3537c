"""What the block, board and state tasks have in common."""

from firmware.game.manager import Manager
from firmware.game.signals import GAME_LEVEL_DUE, TT_GAME_STATE_TIME_UP, TT_GAME_TIME_TICK
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import NOT_RUNNING, Timers


class GameTask:
    def __init__(self, kernel: Kernel, timers: Timers, manager: Manager) -> None:
        self.post = kernel.post
        self.timers = timers
        self.manager = manager
        self.board = manager.board
        self.block = manager.block
        self.state = manager.state
        self.screen_task = manager.screen_task
        self.block_task = manager.block_task
        self.board_task = manager.board_task
        self.state_task = manager.state_task

    def start_tick(self, delay_ms: int = NOT_RUNNING) -> None:
        """The first tick comes after `delay_ms`, or else after a whole one."""
        tick_ms = self.state.tick_ms
        self.timers.remove(self.screen_task, TT_GAME_TIME_TICK)
        self.timers.set(
            self.screen_task, TT_GAME_TIME_TICK, tick_ms if delay_ms < 0 else delay_ms, tick_ms
        )


def stop_timers(timers: Timers, manager: Manager) -> None:
    """All that would move a game on by itself."""
    timers.remove_all(manager.block_task)
    timers.remove(manager.state_task, TT_GAME_STATE_TIME_UP)
    timers.remove(manager.state_task, GAME_LEVEL_DUE)
    timers.remove(manager.screen_task, TT_GAME_TIME_TICK)
