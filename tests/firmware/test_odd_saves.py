"""Saves with a good checksum and odd contents."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import RULE_NAMES
from tests.support.handheld import Handheld
from tests.support.save_files import flash_with, sealed, stored

GAME = {
    "rules": "modern",
    "result": 68,
    "setup": [1, 10, 20],
    "stack": "...ZZ...../....ZZ..../....SS..../...SS.....",
    "piece": [3, 0, 98],
    "flags": [False, False, False, False],
    "held": 5,
    "next": [1, 6, 2],
    "dealer": [16768, 7887, 128],
    "totals": [68, 0, 0, 0],
    "waits": [400, -1, -1],
    "landing": [5, 0, 0, 0],
    "counts": [1, 2, 0, 0],
}
DOCUMENT = {"settings": {"seen_controls": 1}, "charts": {"kit": [300, 200, 100]}, "game": GAME}
DOCUMENT["initials"] = {"last": "ZOE", "charts": {"kit": "300:ANN 200:BOB", "modern": "68:CAT"}}
MISSING = object()


@pytest.fixture
def booted_with(make_handheld):
    return lambda document: make_handheld(flash=flash_with(a=sealed(document, 0))).to_menu()


def with_game(**changes):
    game = {key: value for key, value in (GAME | changes).items() if value is not MISSING}
    return DOCUMENT | {"game": game}


def change_a_setting(handheld):
    return handheld.to_setting("ghost").tap("rotate" + " left" * 5 + " rotate")


@pytest.mark.parametrize(
    "changes",
    [{key: MISSING} for key in GAME if key != "rules"]
    + [{"dealer": dealer} for dealer in ([5, 7, 127], [0, 0, 2], [30269, 30307, 2], "x", [1, 2])]
    + [{"next": upcoming} for upcoming in ([], [1], [0, 8, 9], None)]
    + [{"held": 9}, {"flags": 3}, {"totals": [1.5, -1, None, 0]}, {"result": "68"}],
    ids=lambda changes: str({k: "missing" if v is MISSING else v for k, v in changes.items()}),
)
def test_a_game_goes_on_with_defaults_for_what_is_missing_or_of_no_weight(booted_with, changes):
    handheld = booted_with(with_game(**changes)).tap("rotate").wait(1300)
    assert (handheld.screen, handheld.score) == ("game", 68)
    assert handheld.hold == (None if "held" in changes else "Z")
    assert handheld.top_out().charts["modern"][0] > 68


@pytest.mark.parametrize(
    "changes",
    [{"setup": setup} for setup in ([1, 40, 20], [0, 10, 20], [1, 16, 30], [1, 10], None)]
    + [
        {"piece": piece}
        for piece in ([9, 0, 98], [3, 4, 98], [3, 0, 5000], [3, 0, -90], [3, 0, 642])
    ]
    + [
        {"stack": stack}
        for stack in ("...q......", "..", "x" * 10, "/".join(["x........."] * 25), 7)
    ],
    ids=str,
)
def test_a_game_that_cannot_go_on_gives_its_score_to_the_charts(booted_with, changes):
    handheld = booted_with(with_game(**changes))
    assert (handheld.can_continue, handheld.charts["modern"]) == (False, [68])
    assert change_a_setting(handheld).do("reboot").charts["modern"] == [68]


def test_charts_are_put_in_order(booted_with):
    charts = booted_with(
        {"charts": {"kit": [5, 900, -1, "7", 20, 70], "sprint": [9, 3, 10**30]}}
    ).charts
    assert (charts["kit"], charts["sprint"]) == ([900, 70, 20], [3, 9])


LATER = {
    "settings": {"rules": "zen", "speed": 9},
    "charts": {"kit": [5, 4, 3, 2, 1], "zen": [7]},
    "game": GAME | {"rules": "zen", "mood": 3},
}


def test_what_a_later_release_stored_is_written_back(booted_with):
    handheld = booted_with(LATER)
    assert (handheld.rules, handheld.settings["speed"], handheld.can_continue) == ("kit", 1, False)
    document = stored(change_a_setting(handheld))
    assert document["settings"]["ghost"] == 0
    assert all(document[section] | LATER[section] == document[section] for section in LATER)


def test_rules_that_the_player_chooses_replace_a_later_releases(booted_with):
    handheld = booted_with(LATER).to_setting("rules")
    handheld.tap("rotate " * len(handheld.probe.find("RULE_SETS")) + "left left left rotate")
    assert (
        stored(handheld)["settings"] | {"rules": "kit", "speed": 9} == stored(handheld)["settings"]
    )


def test_a_later_releases_game_leaves_its_score_when_a_new_one_takes_its_place(booted_with):
    assert stored(booted_with(LATER).start().tap("pause"))["charts"]["zen"] == [7, 68]


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 40)
    | st.integers()
    | st.floats()
    | st.text(".xT/", max_size=24)
    | st.text("68: AZ", max_size=12),
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=6,
)
SETTING_NAMES = ("rules", "turns", "brightness", "speed", "width", "height", "silent")
PATHS = [(section,) for section in DOCUMENT] + [("settings", name) for name in SETTING_NAMES]
PATHS += [("charts", "modern"), ("charts", "sprint")] + [("game", key) for key in GAME]
PATHS += [("initials", "last"), ("initials", "charts"), ("initials", "charts", "modern")]
PATHS += [
    ("game", key, at) for key in GAME if type(GAME[key]) is list for at in range(len(GAME[key]))
]


def booted_with_changes(document, changes):
    document = json.loads(json.dumps(document))
    for (*parents, key), value in sorted(changes, key=lambda change: -len(change[0])):
        holder = document
        for parent in parents:
            holder = holder[parent]
        holder[key] = value
    return Handheld(flash=flash_with(a=sealed(document, 0)))


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(PATHS), JSON), min_size=1, max_size=4))
def test_no_payload_crashes_or_hangs_the_game(changes):
    handheld = booted_with_changes(DOCUMENT, changes)
    try:
        handheld.tap("left rotate").wait(1200).tap("rotate hold" + " hard" * 8 + " pause")
        for screen in ("mode", "charts", "name", "game_over"):
            assert handheld.screen != "crash", handheld.console
            handheld.app.ui.saves.record("modern", 68)
            handheld.app.ui.show(screen, RULE_NAMES.index("modern"))
            handheld.wait(20)
        assert "Traceback" not in handheld.do("reboot").console
        assert handheld.charts["kit"][:1] == [300] or ("charts",) in [path for path, _ in changes]
        if not {("charts",), ("initials",), ("initials", "charts")} & {path for path, _ in changes}:
            assert handheld.app.ui.saves.initials.of_chart("kit")[0] == "ANN"
    finally:
        handheld.close()


SIDE = GAME | {"rules": "duel", "garbage": [77, 4, 2, 3]}
DUEL = {
    "settings": {"seen_controls": 1, "strength": 2},
    "game": SIDE | {"strength": 4, "rival": SIDE},
    "tallies": {"duel": [[1, 2], [3, 4]], "versus": [[5, 6]]},
}


def paths_in(holder, *parents):
    for key in holder if type(holder) is dict else range(len(holder)):
        yield (*parents, key)
        if type(holder[key]) in (dict, list):
            yield from paths_in(holder[key], *parents, key)


DUEL_PATHS = st.sampled_from(list(paths_in(DUEL))) | st.sampled_from(
    [path for path in paths_in(DUEL) if {"tallies", "garbage", "strength"} & set(path)]
)


def test_the_duel_that_the_next_test_damages_can_go_on(booted_with):
    handheld = booted_with(DUEL).tap("rotate").wait(1300)
    assert (handheld.rules, handheld.garbage, handheld.app.ui.match.strength) == ("duel", 5, 4)


@settings(max_examples=25)
@given(st.lists(st.tuples(DUEL_PATHS, JSON), min_size=1, max_size=4))
def test_no_paused_duel_and_no_tally_crashes_the_game(changes):
    handheld = booted_with_changes(DUEL, changes)
    try:
        handheld.tap("left rotate").wait(1700).tap("hold hard pause")
        handheld.start("duel").app.ui.game.end()
        for rules in ("duel", "versus"):
            handheld.wait(20).app.ui.show("charts", handheld.probe.find("RULE_NAMES").index(rules))
        assert "Traceback" not in handheld.wait(20).do("reboot").console
        assert stored(handheld)["tallies"]["duel"] != DUEL["tallies"]["duel"]
    finally:
        handheld.close()
