"""The wins and losses of duel and versus, as the saves hold them."""

from firmware.game.rules import RIVAL_COMPUTER, Rules
from firmware.ui.saves import Saves, is_result

STRENGTH_COUNT = 5


def tallies_of(saves: Saves, rules: Rules) -> "list[list[int]]":
    """Wins and losses: one pair for versus, and one for each strength of the computer."""
    stored = saves.section("tallies").get(rules.name)
    pairs = stored if type(stored) is list else []
    pairs = [pair if type(pair) is list and len(pair) == 2 else [0, 0] for pair in pairs]
    count = STRENGTH_COUNT if rules.rival == RIVAL_COMPUTER else 1
    pairs += [[0, 0]] * (count - len(pairs))
    return [[number if is_result(number) else 0 for number in pair] for pair in pairs]


def totals_of(saves: Saves, rules: Rules) -> "tuple[int, int]":
    pairs = tallies_of(saves, rules)
    return sum([wins for wins, _ in pairs]), sum([losses for _, losses in pairs])


def add_to_tally(saves: Saves, rules: Rules, strength: int, won: bool) -> None:
    pairs = tallies_of(saves, rules)
    pairs[strength - 1][not won] += 1
    saves.section("tallies", True)[rules.name] = pairs
