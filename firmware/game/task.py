"""What the block, board and state tasks have in common."""

from firmware.game.manager import Manager
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers


class GameTask:
    def __init__(self, kernel: Kernel, timers: Timers, manager: Manager) -> None:
        self.post = kernel.post
        self.timers = timers
        self.manager = manager
        self.board = manager.board
        self.block = manager.block
        self.state = manager.state
