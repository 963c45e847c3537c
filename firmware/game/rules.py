"""The rule sets, as data for the one engine."""

from micropython import const

# How a piece turns. firmware/game/pieces.py has the centres and the kicks.
TURN_SRS = const(0)
TURN_SRS_NO_KICKS = const(1)
TURN_BOX = const(2)
TURN_PIVOT = const(3)


class Rules:
    """One rule set. What a row does not mention is as in `kit`.

    The level is (lines or score + `level_head_start`) // `level_step`, from 1 to `top_level`;
    the head start is one whole step unless given. `guideline` switches on the modern game:
    its gravity, lock delay, points for drops, T-spins, combos and back-to-back.
    """

    def __init__(
        self,
        name: str,
        points: "tuple[int, int, int, int]",
        *,
        times_level: bool = True,
        level_by_score: bool = False,
        level_step: int = 10,
        level_head_start: int = 0,
        top_level: int = 999_999,
        turning: int = TURN_SRS,
        bag: bool = True,
        top_row_ends: bool = False,
        sized_by_player: bool = False,
        guideline: bool = False,
        goal_lines: int = 0,
        limit_ms: int = 0,
    ) -> None:
        self.name = name
        self.points = points
        self.times_level = times_level
        self.level_by_score = level_by_score
        self.level_step = level_step
        self.level_head_start = level_head_start or level_step
        self.top_level = top_level
        self.turning = turning
        self.bag = bag
        self.top_row_ends = top_row_ends
        self.sized_by_player = sized_by_player
        self.guideline = guideline
        self.hold = guideline
        self.previews = 3 if guideline else 1
        self.goal_lines = goal_lines
        self.limit_ms = limit_ms
        self.timed = bool(goal_lines or limit_ms)

    def level_at(self, score: int, lines: int) -> int:
        progress = score if self.level_by_score else lines
        return min(max((progress + self.level_head_start) // self.level_step, 1), self.top_level)

    def row_us(self, level: int, speed: int) -> int:
        """Microseconds for a piece to fall one row.

        Whole numbers only: floats allocate, and differ between a board and a PC.
        """
        if self.guideline:
            steps = min(level, 20) - 1
            time = 1_000_000
            for _ in range(steps):
                time = time * (800 - 7 * steps) // 1000
            return time
        time = 500_000
        for _ in range(min(level - 1 + 2 * (speed - 1), 15)):
            time = time * 85 // 100
        return max(time, 50_000)


# fmt: off
RULE_SETS = (
    Rules("kit", (10, 40, 90, 160)),
    Rules("custom", (100, 250, 500, 1000), times_level=False, level_by_score=True,
          level_step=1000, turning=TURN_BOX, bag=False, top_row_ends=True, sized_by_player=True),
    Rules("brick", (100, 300, 700, 1500), times_level=False, level_by_score=True,
          level_step=600, top_level=10, turning=TURN_SRS_NO_KICKS, bag=False, top_row_ends=True),
    Rules("pivot", (10, 30, 60, 100), times_level=False, level_by_score=True,
          level_step=100, level_head_start=99, turning=TURN_PIVOT, bag=False),
    Rules("modern", (100, 300, 500, 800), guideline=True),
    Rules("sprint", (100, 300, 500, 800), guideline=True, top_level=1, goal_lines=40),
    Rules("ultra", (100, 300, 500, 800), guideline=True, top_level=1, limit_ms=120_000),
)
# fmt: on

RULE_NAMES = tuple(rules.name for rules in RULE_SETS)


def rules_named(name: str) -> Rules:
    return RULE_SETS[RULE_NAMES.index(name)]
