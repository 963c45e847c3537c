"""What the tasks of a game share."""

from micropython import const

from firmware.game.block import Block
from firmware.game.board import Board
from firmware.game.phases import OFF
from firmware.game.rules import RULE_SETS, Rules
from firmware.game.signals import TASK_BLOCK, TASK_BOARD, TASK_SCREEN, TASK_STATE
from firmware.game.state import State
from firmware.kernel.timers import NOT_RUNNING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.game.garbage import Garbage as AnyGarbage


class Manager:
    """Holds the board, the block and the state, and handles no signal."""

    def __init__(
        self,
        screen_task: int = TASK_SCREEN,
        block_task: int = TASK_BLOCK,
        board_task: int = TASK_BOARD,
        state_task: int = TASK_STATE,
    ) -> None:
        self.screen_task = screen_task
        self.block_task = block_task
        self.board_task = board_task
        self.state_task = state_task
        self.rival_task = board_task  # in a match, the task that gets this game's attacks
        self.snapshot: dict[str, Any] = {}  # what GAME_RESTORE is to bring back
        self.board = Board()
        self.block = Block(self.board, RULE_SETS[0])
        self.state = State(RULE_SETS[0])
        self.choose(RULE_SETS[0])

    def choose(
        self,
        rules: Rules,
        seed: int = 0,
        speed: int = 1,
        width: int = 10,
        height: int = 20,
        first_level: int = 1,
    ) -> None:
        """Note what the next TT_GAME_*_SETUP signals are to set up."""
        self.state.enter(OFF)
        self.rules = rules
        self.seed = seed
        self.speed = speed
        self.width = width
        self.height = height
        self.first_level = first_level
        # While paused: what is left of the tick, the lock delay and a line clear's delay.
        self.waits_ms = [NOT_RUNNING] * 3
        self.garbage: AnyGarbage | None = None
        if rules.digs or rules.rival:
            from firmware.game.garbage import Garbage

            self.garbage = Garbage(self.board, seed)

    def result(self) -> int:
        """What the charts would hold: the score, or the time to the goal. 0 is no result."""
        if self.rules.rival:
            return 0
        if self.rules.goal_lines:
            return self.state.played_ms() if self.state.reached_goal() else 0
        return self.state.score
