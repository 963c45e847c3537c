"""Sees that a game ranks once, in however many tabs it is played.

Each game gets a number, and the saves list what the last few have put on the charts. If a game
ends a second time, the better of its two results stays.
"""

from binascii import crc32

from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Ending = list[Any]  # a game's number, the name of its rules, and its result

SECTION = "page"
_MOST_ENDINGS = 12


def number_of(game: "dict[str, Any]") -> int:
    """A game that a board has paused has none, so every tab works out the same one for it."""
    if type(game.get("number")) is int:
        return int(game["number"])
    marks = [game.get(key) for key in ("rules", "result", "stack")]
    return crc32(repr(marks).encode()) >> 2


def endings_in(section: "Any") -> "list[Ending]":
    stored = section.get("endings") if type(section) is dict else None
    endings = stored if type(stored) is list else []
    return [each for each in endings if type(each) is list and _types(each) == [int, str, int]]


def _types(values: "list[Any]") -> "list[type]":
    return [type(value) for value in values]


def ending_of(number: int, endings: "list[Ending]") -> "Ending | None":
    return ([each for each in endings if each[0] == number] + [None])[0]


def with_ending(endings: "list[Ending]", ending: "Ending") -> "list[Ending]":
    return ([each for each in endings if each[0] != ending[0]] + [ending])[-_MOST_ENDINGS:]


def is_worse(simulator: Simulator, ending: "Ending", other: "Ending") -> bool:
    rules = simulator.loader.load("firmware.game.rules")
    is_a_time = ending[1] in rules.RULE_NAMES and rules.rules_named(ending[1]).goal_lines
    if is_a_time and ending[2] and other[2]:  # 0 is no result
        return bool(ending[2] > other[2])
    return bool(ending[2] < other[2])


def record_once(simulator: Simulator, saves: "Any", ending: "Ending") -> int:
    """In place of `saves.record`."""
    number, rules_name, result = ending
    section = saves.section(SECTION, True)
    endings = endings_in(section)
    earlier = ending_of(number, endings)
    if earlier and is_worse(simulator, ending, earlier):
        return 0
    if earlier and earlier[2] in saves.charts[rules_name]:
        saves.charts[rules_name].remove(earlier[2])
    section["endings"] = with_ending(endings, ending)
    return int(type(saves).record(saves, rules_name, result))


class GameNumbers:
    """Knows which game the board has, running or paused."""

    def __init__(self, simulator: Simulator, first_number: int) -> None:
        """The page chooses `first_number` at random, so that each tab has its own."""
        self._simulator = simulator
        self._newest = self._number = first_number

    def attach(self, saves: "Any") -> None:
        plain = type(saves)

        def set_paused_game(game: "dict[str, Any] | None") -> None:
            if game:
                game["number"] = self._number
            plain.set_paused_game(saves, game)

        def give_up_paused_game() -> None:  # every new game begins with this
            plain.give_up_paused_game(saves)
            self._newest = self._number = self._newest + 1

        def record(rules_name: str, result: int) -> int:
            return record_once(self._simulator, saves, [self._number, rules_name, result])

        if saves.paused_game():
            self._number = number_of(saves.paused_game())
        saves.set_paused_game, saves.record = set_paused_game, record
        saves.give_up_paused_game = give_up_paused_game
