"""Joins what two tabs have done to Tetris's saves. docs/saves.md has the format."""

import json

from host_sim.front_ends.browser.merging import merged
from host_sim.front_ends.browser.ranking import (
    SECTION,
    ending_of,
    endings_in,
    is_worse,
    number_of,
    record_once,
    with_ending,
)
from host_sim.simulator import Simulator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Document = dict[str, Any]


class _Payload:
    """A store for `load_saves` that holds one payload."""

    def __init__(self, document: "Document") -> None:
        self._payload = json.dumps(document).encode()

    def load(self) -> bytes:
        return self._payload


def saves_of(simulator: Simulator, document: "Document") -> "Any":
    """As the firmware would load them: with defaults, and with the results in order."""
    return simulator.loader.load("firmware.ui.saves_loader").load_saves(_Payload(document))


def _part(document: "Document", name: str) -> "Document":
    part = document.get(name)
    return part if type(part) is dict else {}


def _chart(document: "Document", rules_name: str) -> "list[Any]":
    chart = _part(document, "charts").get(rules_name)
    return chart if type(chart) is list else []


def merged_saves(
    simulator: Simulator, base: "Document", ours: "Document", theirs: "Document"
) -> "Document":
    # The first save writes out every default, which is no change.
    base["settings"] = saves_of(simulator, base).settings
    if ours == base or not ours:
        return theirs
    endings = _count_each_game_once(simulator, base, ours, theirs)
    game, displaced = _paused_game(*[_part(side, "game") for side in (base, ours, theirs)])
    if "rival" in game and ending_of(number_of(game), endings):
        game = {}  # that duel has been decided, and is not to be counted again
    document: Document = dict(merged(base, ours, theirs), game=game)
    document[SECTION] = {"endings": endings}

    saves = saves_of(simulator, document)
    displaced = saves_of(simulator, {"game": displaced}).paused_game()
    if displaced and displaced["result"]:  # as on a board, it leaves its score
        ending = [number_of(displaced), displaced["rules"], displaced["result"]]
        record_once(simulator, saves, ending)
    for name in ("initials", SECTION):
        document[name] = saves.section(name)
    document["charts"] = saves.charts
    return document


def _count_each_game_once(
    simulator: Simulator, base: "Document", ours: "Document", theirs: "Document"
) -> "list[list[Any]]":
    """Where both have ended the same game, take the worse result back. Return all endings."""
    known, endings = endings_in(base.get(SECTION)), endings_in(theirs.get(SECTION))
    for ending in [each for each in endings_in(ours.get(SECTION)) if each not in known]:
        other = ending_of(ending[0], endings)
        if other and other not in known:
            ours["tallies"] = base.get("tallies")
            if is_worse(simulator, other, ending):
                _take_back(other, theirs, base)
            else:
                _take_back(ending, ours, base)
                ending = other
        endings = with_ending(endings, ending)
    return endings


def _take_back(ending: "list[Any]", side: "Document", base: "Document") -> None:
    _, rules_name, result = ending
    if _chart(side, rules_name).count(result) > _chart(base, rules_name).count(result):
        _chart(side, rules_name).remove(result)


def _paused_game(
    base: "Document", ours: "Document", theirs: "Document"
) -> "tuple[Document, Document]":
    """There is room for one. Return it, and the one that it displaces, if any."""
    if ours == base:
        return theirs, {}
    if theirs == base or not theirs or (ours and number_of(ours) == number_of(theirs)):
        return ours, {}
    has_ended_here = base and number_of(base) == number_of(theirs)
    return (ours, theirs) if ours or has_ended_here else (theirs, {})
