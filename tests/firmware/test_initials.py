"""The initials of the top three, and Game Over's figures."""

import pytest

from tests.conftest import ROOT
from tests.support.games import scored
from tests.support.save_files import flash_with, sealed, stored

SIGNED = {
    "charts": {"kit": [300, 200, 200]},
    "initials": {"last": "ZOE", "charts": {"kit": "300:ANN 200:BOB 200:CAT"}},
}


@pytest.fixture
def booted_with(make_handheld):
    return lambda document: make_handheld(flash=flash_with(a=sealed(document, 0))).to_menu()


def chart(handheld, rules="kit"):
    initials = handheld.app.ui.saves.initials.of_chart(rules)
    return " ".join(f"{a}:{b}" for a, b in zip(handheld.charts[rules], initials, strict=True))


def playing(handheld, score):
    handheld.start().app.manager.state.score = score
    return handheld


def game_over(handheld, score):
    return playing(handheld, score).top_out().wait(2100)


def test_the_last_choice_of_game_over_signs_the_result_and_those_to_come(handheld):
    game_over(handheld, 50).tap("left rotate right rotate left left rotate right right rotate")
    assert (handheld.screen, handheld.score, chart(handheld)) == ("game_over", 50, "50:B.C")
    assert chart(game_over(handheld.wait(100).do("reboot"), 70)) == "70:B.C 50:B.C"


def test_of_equal_results_only_the_new_one_is_signed_anew(booted_with):
    handheld = game_over(booted_with(SIGNED), 300).choose("name").tap("left rotate rotate rotate")
    assert chart(handheld) == "300:ANN 300:YOE 200:BOB"


def test_an_unranked_game_changes_only_the_initials_to_come(booted_with):
    handheld = game_over(booted_with(SIGNED), 200).choose("name").tap("left rotate rotate rotate")
    assert stored(handheld)["initials"] == SIGNED["initials"] | {"last": "YOE"}


def test_a_held_button_runs_through_the_letters_until_it_is_let_go(handheld):
    game_over(handheld, 50).choose("name").set("right", True).wait(1000).set("right", False)
    assert chart(handheld.wait(1000).tap("rotate rotate rotate")) == "50:HAA"


def test_letters_that_are_left_standing_count(handheld):
    game_over(handheld, 50).choose("name").tap("right").wait(60_500)
    assert handheld.screen == "standby" and chart(handheld.do("reboot")) == "50:BAA"


def test_clearing_a_chart_forgets_its_initials(booted_with):
    handheld = booted_with(SIGNED).tap("right right rotate left rotate right rotate")
    assert stored(handheld)["initials"] == {"last": "ZOE", "charts": {}}


def test_a_given_up_game_takes_the_last_initials(booted_with):
    handheld = playing(booted_with(SIGNED), 250).tap("pause left rotate").do("reboot")
    assert chart(handheld) == "300:ANN 250:ZOE 200:BOB"


def test_a_score_rescued_from_a_crash_takes_the_last_initials(booted_with):
    handheld = playing(booted_with(SIGNED), 400)
    handheld.app.ui.current.field = None
    assert handheld.tap("left").screen == "crash"
    assert chart(handheld.wait(200).do("reboot")) == "400:ZOE 300:ANN 200:BOB"


@pytest.mark.parametrize(
    "results, expected",
    [
        ([200, "x", 300, -1, 200, 5], "300:ANN 200:BOB 200:CAT"),
        ([3000, 300, 300], "3000:--- 300:ANN 300:---"),
        ([250, 200, 20], "250:--- 200:BOB 20:---"),
    ],
)
def test_initials_stay_with_their_results_whatever_became_of_the_chart(
    booted_with, results, expected
):
    assert chart(booted_with(SIGNED | {"charts": {"kit": results}})) == expected


@pytest.mark.parametrize("odd", ["bob", "BO", "BOBBY", "", "B\u00d6B", "B:B"])
def test_odd_initials_spoil_no_others(booted_with, odd):
    initials = {"last": odd, "charts": {"kit": f"junk 300:ANN 200:{odd} 200:CAT"}}
    handheld = booted_with(SIGNED | {"initials": initials})
    assert chart(handheld) == "300:ANN 200:--- 200:CAT"
    assert chart(game_over(handheld, 250)) == "300:ANN 250:AAA 200:---"


def test_a_build_without_initials_hands_them_back(booted_with):
    handheld = booted_with(SIGNED)
    handheld.app.ui.saves.initials = None
    assert chart(game_over(handheld, 250).do("reboot")) == "300:ANN 250:--- 200:BOB"


def test_initials_survive_release_1_0_a_backup_and_a_restore(tetris, tmp_path):
    """Release 1.0 wrote the sample, after adding 212 to the chart 9000:ANN 5:BOB 5:CAT."""
    sample = ROOT / "tests" / "samples" / "initials-after-release-1.0.sav"
    assert tetris("scores", "restore", sample, "--flash", tmp_path / "one")[0] == 0
    assert tetris("scores", "backup", tmp_path / "my.sav", "--flash", tmp_path / "one")[0] == 0
    assert tetris("scores", "restore", tmp_path / "my.sav", "--flash", tmp_path / "two")[0] == 0
    table = tetris("scores", "--flash", tmp_path / "two")[1]
    assert "modern ANN 9000 212 BOB 5 sprint" in " ".join(table.split())


def test_times_are_signed_shortest_first(booted_with):
    saves = booted_with(SIGNED).app.ui.saves
    for initials, time in (("ONE", 9000), ("TWO", 8000), ("SIX", 9000)):
        saves.initials.sign("sprint", saves.record("sprint", time), initials)
    assert saves.initials.of_chart("sprint") == ["TWO", "ONE", "SIX"]


def figures(handheld):
    found = handheld.probe.find("figures_of")(handheld.app.ui.keeper, handheld.app.manager.rules)
    return {label.decode(): value.decode() for label, value in found}


def test_game_over_tells_the_time_played_the_pace_and_the_fours(handheld):
    handheld.start("kit", "I" + "O" * 20, ".xxxxxxxxx " * 4).tap("rotate" + " left" * 5 + " hard")
    handheld.wait(3440).tap("pause").wait(20_000).tap("pause").wait(1300).top_out().wait(2100)
    shown = figures(handheld)
    assert (shown["TIME"], shown["FOURS"], shown["PIECES"]) == ("0:04", "1", "11")
    assert 11 / 5 < float(shown["PIECES/S"]) < 11 / 4


def test_under_the_modern_rules_game_over_tells_the_t_spins(handheld):
    scored(handheld, "modern").app.manager.state.t_spins = 3
    assert figures(handheld.top_out().wait(2100))["T-SPINS"] == "3"
