"""What the tasks of a game share."""

from firmware.game.block import Block
from firmware.game.board import Board
from firmware.game.phases import OFF
from firmware.game.rules import RULE_SETS, Rules
from firmware.game.state import State


class Manager:
    """Holds the board, the block and the state, and handles no signal."""

    def __init__(self) -> None:
        self.board = Board()
        self.block = Block(self.board, RULE_SETS[0])
        self.state = State(RULE_SETS[0])
        self.choose(RULE_SETS[0])

    def choose(
        self, rules: Rules, seed: int = 0, speed: int = 1, width: int = 10, height: int = 20
    ) -> None:
        """Note what the next TT_GAME_*_SETUP signals are to set up."""
        self.state.enter(OFF)
        self.rules = rules
        self.seed = seed
        self.speed = speed
        self.width = width
        self.height = height

    def result(self) -> int:
        """What the charts would hold: the score, or the time to the goal. 0 is no result."""
        if self.rules.goal_lines:
            return self.state.played_ms() if self.state.reached_goal() else 0
        return self.state.score
