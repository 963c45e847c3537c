"""Checks a snapshot that was read from flash, where a good checksum proves nothing of its sense."""

from micropython import const

from firmware.game.board import HIDDEN_ROWS, STRIDE
from firmware.game.dealer import Dealer
from firmware.game.manager import Manager
from firmware.game.pieces import KINDS, LETTERS
from firmware.game.rules import RIVAL_COMPUTER, rules_named
from firmware.game.snapshot import NO_COUNTS, NO_LANDING, restore_snapshot

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    Limits = tuple[tuple[int, int], ...]  # the lowest and highest value of each number

_COUNT = (0, 999_999_999)
_KIND = (1, KINDS)
_KIND_OR_NONE = (0, KINDS)


def mend_snapshot(snapshot: "dict[str, Any]", is_rivals: bool = False) -> bool:
    """Put defaults in for what is missing or has no bearing on the field.

    Return whether the game can go on. If it cannot, "result" is still what it has earned.
    """
    rules = rules_named(snapshot["rules"])
    result = snapshot["result"]
    _mend(snapshot, "totals", (_COUNT,) * 4, [0 if rules.goal_lines else result, 0, 0, 0])
    if not rules.goal_lines:
        snapshot["result"] = result or snapshot["totals"][0]
    flags = snapshot.get("flags")
    if not (type(flags) is list and len(flags) == 4):
        flags = [False] * 4
    snapshot["flags"] = [flag is True or flag == 1 for flag in flags]
    if not _fits([snapshot.get("held")], (_KIND_OR_NONE,)):
        snapshot["held"] = 0
    _mend(snapshot, "waits", ((-1, 1000),) * 3, [-1] * 3)
    _mend(snapshot, "landing", ((-1, 40), (0, 15), (0, 1), (0, 1)), list(NO_LANDING))
    _mend(snapshot, "counts", ((1, 99),) + (_COUNT,) * 3, list(NO_COUNTS))
    _mend_dealer(snapshot, Dealer(result, rules.bag))
    if rules.digs or rules.rival:
        stored = snapshot.get("garbage")
        attacks = len(stored) - 2 if type(stored) is list else 0
        _mend(snapshot, "garbage", ((1, 30322), (0, 9)) + ((1, 999),) * attacks, [1, 0])
    if rules.rival and not is_rivals and not _mend_rival(snapshot):
        return False

    sizes = ((5, 16), (8, 30)) if rules.sized_by_player else ((10, 10), (20, 20))
    return (
        _fits(snapshot.setdefault("setup", [1, 10, 20]), ((1, 5),) + sizes)
        and _is_stack(snapshot.setdefault("stack", ""), *snapshot["setup"][1:])
        and _fits(snapshot.setdefault("piece", [0, 0, 0]), (_KIND_OR_NONE, (0, 3), (-99, 1100)))
        and _piece_has_room(snapshot)
    )


def _mend_rival(snapshot: "dict[str, Any]") -> bool:
    """Only a match against the computer is ever saved."""
    rival = snapshot.get("rival")
    snapshot["result"] = 0
    if not _fits([snapshot.get("strength")], ((1, 5),)):
        snapshot["strength"] = 1
    if type(rival) is not dict or rules_named(snapshot["rules"]).rival != RIVAL_COMPUTER:
        return False
    rival.update(rules=snapshot["rules"], result=0)
    return mend_snapshot(rival, True)


def _fits(numbers: "Any", limits: "Limits") -> bool:
    if type(numbers) is not list or len(numbers) != len(limits):
        return False
    for number, (lowest, highest) in zip(numbers, limits):
        if type(number) is not int or not lowest <= number <= highest:
            return False
    return True


def _mend(snapshot: "dict[str, Any]", key: str, limits: "Limits", default: "list[int]") -> None:
    if not _fits(snapshot.get(key), limits):
        snapshot[key] = default


def _mend_dealer(snapshot: "dict[str, Any]", fresh: Dealer) -> None:
    upcoming = snapshot.get("next")
    count = len(upcoming) if type(upcoming) is list else 0  # a script can queue more than three
    _mend(snapshot, "next", (_KIND,) * max(count, 3), fresh.upcoming)
    _mend(
        snapshot,
        "dealer",
        ((1, 30268), (1, 30306), (0, (2 << KINDS) - 1)),
        [fresh.first, fresh.second, 0],
    )
    snapshot["dealer"][2] &= ~1  # no piece is of kind 0, so the bag would never be empty


def _is_stack(stack: "Any", width: int, height: int) -> bool:
    if type(stack) is not str:
        return False
    rows = stack.split("/")
    for row in rows:
        if stack and (len(row) != width or row.strip(LETTERS) or "." not in row):
            return False
    return len(rows) <= HIDDEN_ROWS + height


def _piece_has_room(snapshot: "dict[str, Any]") -> bool:
    manager = Manager()
    restore_snapshot(manager, snapshot)
    block = manager.block
    places = [block.origin + offset for offset in block.shape[0]]
    inside = min(places) >= 0 and max(places) < manager.board.floor * STRIDE
    return not block.kind or (inside and block.fits())
