"""The rule sets, as data for the one engine."""

from micropython import const

from firmware.parts import HAS_DUEL, HAS_GARBAGE, HAS_VERSUS

FIRST_TICK_MS = const(500)  # under the classic rules a piece falls one row at each tick
_FASTEST_TICK_MS = const(50)

# How a piece turns. shapes.py has the centres, and pieces.py the kicks.
TURN_SRS = const(0)
TURN_SRS_NO_KICKS = const(1)
TURN_BOX = const(2)
TURN_PIVOT = const(3)

# Whom a match is against.
RIVAL_COMPUTER = const(1)
RIVAL_LINK = const(2)


class Rules:
    """One rule set. What a row does not mention keeps the value here, which is that of `kit`."""

    piece_points = 0  # for each piece that locks, beside the points for its lines
    times_level = True  # points are multiplied by the level before the clear
    # The level is (lines or score + level_head_start) // level_step, from 1 to top_level.
    level_by_score = False
    level_step = 10
    level_head_start = 0  # 0 stands for one whole step
    top_level = 999_999
    turning = TURN_SRS
    bag = True  # pieces come from a 7-bag, not uniformly
    top_row_ends = False  # a cell in the top row ends the game
    sized_by_player = False
    # The modern game: its gravity, lock delay, hold, three previews, drop points and bonuses.
    guideline = False
    goal_lines = 0  # if set, these many lines end the game, and the charts hold times
    limit_ms = 0  # if set, the game ends after this long
    digs = False  # the goal's lines lie on the field as garbage, and only those count
    rival = 0  # if set, it is a match: clears send garbage, and the level rises with time

    def __init__(self, name: str, points: "tuple[int, int, int, int]", **changes: int) -> None:
        self.name = name
        self.points = points
        for key, value in changes.items():
            getattr(self, key)  # a misspelt key raises here
            setattr(self, key, value)

    def is_timed(self) -> bool:
        return bool(self.goal_lines or self.limit_ms)

    def level_at(self, score: int, lines: int) -> int:
        progress = score if self.level_by_score else lines
        progress += self.level_head_start or self.level_step
        return min(max(progress // self.level_step, 1), self.top_level)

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
        time = FIRST_TICK_MS * 1000
        for _ in range(min(level - 1 + 2 * (speed - 1), 15)):
            time = time * 85 // 100
        return max(time, _FASTEST_TICK_MS * 1000)


# fmt: off
RULE_SETS: "tuple[Rules, ...]" = (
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
if HAS_GARBAGE:
    RULE_SETS += (Rules("dig", (100, 300, 500, 800), guideline=True, goal_lines=10, digs=True),)
if HAS_DUEL:
    RULE_SETS += (Rules("duel", (100, 300, 500, 800), guideline=True, rival=RIVAL_COMPUTER),)
if HAS_VERSUS:
    RULE_SETS += (Rules("versus", (100, 300, 500, 800), guideline=True, rival=RIVAL_LINK),)
# fmt: on

RULE_NAMES = tuple(rules.name for rules in RULE_SETS)


def rules_named(name: str) -> Rules:
    return RULE_SETS[RULE_NAMES.index(name)]
