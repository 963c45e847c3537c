"""The computer's side of a duel. It is its game's screen task, and sends a person's signals."""

from micropython import const

from firmware.game.board import column_of
from firmware.game.game import Game
from firmware.game.phases import MOVING
from firmware.game.signals import (
    PLAYER_PRESS,
    RIVAL_TOPPED_OUT,
    TT_GAME_BLOCK_HARD_DROP,
    TT_GAME_BLOCK_HOLD,
    TT_GAME_BLOCK_MOVE_LEFT,
    TT_GAME_BLOCK_MOVE_RIGHT,
    TT_GAME_BLOCK_ROTATE,
    TT_GAME_BLOCK_ROTATE_CCW,
    TT_GAME_RESET,
    TT_GAME_TIME_TICK,
)
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.match.judge import Judge, profiles_of

# For each strength: milliseconds between presses, how far it misjudges a place (a hole costs
# about 80), whether it builds for four lines, and whether it uses hold.
STRENGTHS = (
    (520, 130, False, False),
    (360, 80, False, False),
    (260, 40, False, False),
    (130, 1, True, False),
    (85, 1, True, True),
)
_PRIORITY = const(0)  # below the person's presses
_WIDTH = const(10)
_MOST_PRESSES = const(12)  # beyond that, something is in the way
_NO_PLACE = const(1_000_000)


class ComputerPlayer:
    """Give `think` to the loop as a job. `host_task` hears when the game has topped out."""

    def __init__(self, kernel: Kernel, timers: Timers, game: Game, host_task: int) -> None:
        self._post = kernel.post
        self._timers = timers
        self._game = game
        self._host_task = host_task
        self._task = game.manager.screen_task
        self._block = game.manager.block
        self._state = game.manager.state
        self._judge = Judge(game.manager.board)
        self._profiles = [profiles_of(shapes) for shapes in self._block.shapes]
        self._serial = -1
        self._kind = 0  # that is being weighed; 0 when it has made up its mind
        kernel.add_task(self._task, _PRIORITY, self.handle)

    def play(self, strength: int, seed: int) -> None:
        press_ms, self._doubt, self._wants_fours, self._uses_hold = STRENGTHS[strength - 1]
        self._chance = seed % 30268 + 1
        self._serial = -1
        self._timers.set(self._task, PLAYER_PRESS, press_ms, press_ms)

    def stop(self) -> None:
        self._timers.remove(self._task, PLAYER_PRESS)

    def handle(self, signal: int, value: int) -> None:
        if signal == PLAYER_PRESS:
            if (
                self._state.phase == MOVING
                and self._serial == self._block.serial
                and not self._kind
            ):
                self._game.steer(self._next_signal())
        elif signal == TT_GAME_TIME_TICK:
            self._game.handle(signal, value)
        elif signal == TT_GAME_RESET:
            self._post(self._host_task, RIVAL_TOPPED_OUT)

    def think(self) -> bool:
        """Weigh one place, so that no press waits for long. Return whether there was one."""
        if self._state.phase != MOVING:
            return False
        if self._serial != self._block.serial:
            self._begin()
        elif self._kind:
            self._weigh_next()
        else:
            return False
        return True

    def _begin(self) -> None:
        self._serial = self._block.serial
        self._judge.survey(self._wants_fours)
        self._kind = self._block.kind
        self._least_cost = _NO_PLACE
        self._profile = self._left = self._presses = 0

    def _weigh_next(self) -> None:
        profiles = self._profiles[self._kind - 1]
        profile = profiles[self._profile]
        self._chance = self._chance * 171 % 30269
        cost = self._judge.cost(profile, self._left) + self._chance % self._doubt
        if cost < self._least_cost:
            self._least_cost = cost
            self._holds = self._kind != self._block.kind
            self._position = profile[0]
            self._column = self._left - profile[1]
        self._left += 1
        if self._left + len(profile[2]) > _WIDTH:
            self._left = 0
            self._profile += 1
            if self._profile == len(profiles):
                self._profile = 0
                self._kind = self._kind_after_hold()

    def _kind_after_hold(self) -> int:
        """0 unless that is still to be weighed."""
        block = self._block
        other = block.held or block.dealer.upcoming[0]
        may_hold = self._uses_hold and not block.hold_used
        return other if may_hold and self._kind == block.kind != other else 0

    def _next_signal(self) -> int:
        self._presses += 1
        if self._presses < _MOST_PRESSES:
            if self._holds:
                return TT_GAME_BLOCK_HOLD
            turns = self._position - self._block.position & 3
            if turns:
                return TT_GAME_BLOCK_ROTATE_CCW if turns == 3 else TT_GAME_BLOCK_ROTATE
            to_the_right = column_of(self._column - self._block.origin)
            if to_the_right:
                return TT_GAME_BLOCK_MOVE_RIGHT if to_the_right < 16 else TT_GAME_BLOCK_MOVE_LEFT
        return TT_GAME_BLOCK_HARD_DROP
