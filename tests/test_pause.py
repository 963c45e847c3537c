import pytest

from tests.games import RULE_NAMES, scored

GAME = ("rules", "score", "level", "lines", "piece", "next", "hold", "stack")


def game_of(handheld):
    state = handheld.probe.state()
    return {key: state[key] for key in GAME}


def test_confirm_resumes_as_it_was_after_a_countdown(handheld):
    before = game_of(scored(handheld).tap("left pause"))
    handheld.wait(20_000).tap("rotate left hard").wait(900)
    assert (handheld.screen, game_of(handheld)) == ("game", before)
    handheld.wait(700)
    assert handheld.row == min(row for _, row in before["piece"]["cells"]) + 1


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_after_a_power_cut_continue_plays_on_as_if_nothing_had_happened(make_handheld, rules):
    games = []
    for interlude in ("", "reboot; wait 1000"):
        handheld = scored(make_handheld(), rules).tap("hold rotate left pause")
        handheld.do(interlude).tap("rotate").wait(1200)
        history = [game_of(handheld)]
        for buttons in ("left left left", "right right right", "") * 3:
            history.append(game_of(handheld.tap(buttons + " hard")))
        games.append(history)
    assert games[0] == games[1]
    assert games[0][0]["lines"] == 1


def test_a_pause_while_lines_clear_loses_nothing(handheld):
    handheld.start("kit", "IT", "x........./xxx....xxx").tap("hard pause")
    handheld.do("reboot; wait 1000; tap rotate; wait 1300")
    assert (handheld.score, handheld.pile, handheld.piece["kind"]) == (10, ["x........."], "T")


def test_a_pause_during_ready_can_be_resumed(handheld):
    handheld.settings["seen_controls"] = 1
    handheld.to_menu().tap("rotate pause")
    assert handheld.screen == "pause"
    assert handheld.tap("rotate").wait(1300).piece


@pytest.mark.parametrize("delay_ms", range(398, 404))
def test_a_pause_in_the_instant_that_the_countdown_ends_is_a_pause(handheld, delay_ms):
    handheld.start().tap("pause").wait(500).do("press rotate; wait 40; release rotate")
    handheld.wait(delay_ms - 40).do("press rotate; wait 900; release rotate; wait 300")
    assert handheld.screen == "pause"
    assert handheld.tap("rotate").wait(2000).screen == "game"


def test_a_pause_begun_in_the_countdown_undoes_no_earlier_turn(handheld):
    turned = handheld.start("modern", "T").tap("rotate pause").cells
    handheld.tap("rotate").wait(700).do("press rotate; wait 900; release rotate")
    assert (handheld.screen, handheld.cells) == ("pause", turned)


def test_a_finished_game_cannot_be_continued(handheld):
    scored(handheld).tap("pause rotate").wait(1200).top_out()
    handheld.do("reboot; wait 1000")
    assert (handheld.can_continue, handheld.charts["kit"]) == (False, [10])


@pytest.mark.parametrize("buttons, screen", [("left", "menu"), ("left left", "game")])
def test_quitting_or_restarting_keeps_a_score_that_ranks(handheld, buttons, screen):
    assert scored(handheld).tap(f"pause {buttons} rotate").screen == screen
    handheld.do("reboot")
    assert (handheld.can_continue, handheld.charts["kit"]) == (False, [10])


def test_a_new_game_keeps_the_score_of_the_saved_one(handheld):
    scored(handheld).tap("pause").do("reboot; wait 1000; tap right; tap rotate; reboot")
    assert handheld.can_continue
    handheld.do("wait 1000; tap right; tap rotate; wait 1100; tap pause; reboot")
    assert handheld.charts["kit"] == [10]


def test_standby_leads_back_to_the_paused_game(handheld):
    before = game_of(scored(handheld, "modern").tap("pause"))
    assert handheld.wait(65_000).screen == "standby"
    assert handheld.tap("rotate").screen == "pause"
    assert game_of(handheld) == before


def test_the_controls_card_leads_back_to_the_pause_menu(handheld):
    assert handheld.start().tap("pause right rotate").screen == "controls"
    assert handheld.tap("left").screen == "pause"
