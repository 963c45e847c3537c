"""A game's phase, score, level and clock."""

from time import ticks_diff, ticks_ms

from micropython import const

from firmware.game.block import FULL_SPIN, MINI_SPIN, NO_SPIN
from firmware.game.phases import NEXT_PHASES, OFF
from firmware.game.rules import Rules

AWARD_BACK_TO_BACK = const(1)
AWARD_T_SPIN = const(2)
AWARD_MINI_T_SPIN = const(4)
AWARD_TETRIS = const(8)
AWARD_COMBO = const(16)
AWARD_LEVEL_UP = const(32)
AWARD_ALL_CLEAR = const(64)

# By the number of lines, from 0.
T_SPIN_POINTS = (400, 800, 1200, 1600)
MINI_T_SPIN_POINTS = (100, 200, 400)
ALL_CLEAR_POINTS = (0, 800, 1200, 1800, 2000)
COMBO_POINTS = const(50)

MATCH_LEVEL_MS = const(30_000)

_TOP_SCORE = const(999_999_999)  # larger integers would allocate
_SHORTEST_TICK_US = const(16_000)


class State:
    def __init__(self, rules: Rules) -> None:
        self.phase = OFF
        self.setup(rules, 1)

    def setup(self, rules: Rules, speed: int, first_level: int = 1) -> None:
        self._rules = rules
        is_open_ended = rules.guideline and not (rules.is_timed() or rules.rival)
        self.first_level = min(first_level, rules.top_level) if is_open_ended else 1
        self._speed = speed
        self.reset()

    def reset(self) -> None:
        self.score = 0
        self.lines = 0
        self.level = 0
        self.garbage_left = self._rules.goal_lines
        self.pieces = self.fours = self.t_spins = 0
        self.clears_in_a_row = 0
        self.back_to_back = False
        self.banked_ms = 0
        self.clock_running = False
        self._clock_started = ticks_ms()
        self.update_level()

    def enter(self, phase: int) -> None:
        if phase != OFF and phase not in NEXT_PHASES[self.phase]:
            raise RuntimeError("phase %d cannot follow phase %d" % (phase, self.phase))
        self.phase = phase

    def start_clock(self) -> None:
        self._clock_started = ticks_ms()
        self.clock_running = True

    def stop_clock(self) -> None:
        self.banked_ms = self.played_ms()
        self.clock_running = False

    def played_ms(self) -> int:
        if self.clock_running:
            return self.banked_ms + ticks_diff(ticks_ms(), self._clock_started)
        return self.banked_ms

    def reached_goal(self) -> bool:
        return self._rules.goal_lines > 0 and not self.lines_to_go()

    def lines_to_go(self) -> int:
        if self._rules.digs:
            return self.garbage_left
        return max(self._rules.goal_lines - self.lines, 0)

    def add_points(self, points: int) -> None:
        self.score = min(self.score + points, _TOP_SCORE)

    def score_lock(self, lines: int, spin: int, all_clear: bool) -> int:
        """Score a piece that has locked, and return the AWARD_* bits that it earned.

        It is not called for a piece that can neither earn points nor end a combo.
        """
        points = self._rules.points[lines - 1] if lines else 0
        awards = AWARD_TETRIS if lines == 4 else 0
        if spin == FULL_SPIN:
            points, awards = T_SPIN_POINTS[lines], AWARD_T_SPIN
        elif spin == MINI_SPIN:
            points, awards = MINI_T_SPIN_POINTS[lines], AWARD_MINI_T_SPIN
        self.fours += lines == 4
        self.t_spins += spin != NO_SPIN
        if not lines:
            self.clears_in_a_row = 0
        elif self._rules.guideline:
            difficult = awards != 0
            if difficult and self.back_to_back:
                points += points // 2
                awards |= AWARD_BACK_TO_BACK
            self.back_to_back = difficult
            if self.clears_in_a_row:
                points += COMBO_POINTS * self.clears_in_a_row
                awards |= AWARD_COMBO
            self.clears_in_a_row += 1
            if all_clear:
                points += ALL_CLEAR_POINTS[lines]
                awards |= AWARD_ALL_CLEAR
        points += self._rules.piece_points
        self.add_points(points * self.level if self._rules.times_level else points)
        self.lines += lines
        return awards | AWARD_LEVEL_UP if self.update_level() else awards

    def update_level(self) -> bool:
        """Bring the level and the pace up to date. Return whether the level changed."""
        level = max(self._rules.level_at(self.score, self.lines), self.first_level)
        if self._rules.rival:
            level = 1 + self.played_ms() // MATCH_LEVEL_MS
        if level == self.level:
            return False
        self.level = level
        row_us = self._rules.row_us(level, self._speed)
        # At the top levels a tick pulls the piece down several rows.
        self.rows_per_tick = (_SHORTEST_TICK_US + row_us - 1) // row_us
        self.tick_ms = (row_us * self.rows_per_tick + 500) // 1000
        return True
