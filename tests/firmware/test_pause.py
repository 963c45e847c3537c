import pytest

from tests.support.games import RULE_NAMES, scored

GAME = ("rules", "score", "level", "lines", "piece", "next", "hold", "stack")


def game_of(handheld):
    state = handheld.probe.state()
    return {key: state[key] for key in GAME}


def test_confirm_resumes_as_it_was_after_a_countdown(handheld):
    before = game_of(scored(handheld).tap("left pause"))
    handheld.wait(20_000).tap("rotate left hard").wait(900)
    assert (handheld.screen, game_of(handheld)) == ("game", before)
    handheld.wait(300)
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


def test_a_power_cut_keeps_the_combo_the_flags_the_clock_and_the_speed(handheld):
    def kept():
        manager = handheld.app.manager
        state, block = manager.state, manager.block
        flags = block.turned_last, block.hold_used, state.back_to_back
        return state.clears_in_a_row, flags, state.played_ms(), manager.speed

    handheld.settings.update(speed=3, rules="ultra")
    handheld.start("ultra", "ITS", "x........./xxx....xxx").wait(700)
    handheld.tap("hard").wait(300).app.manager.state.back_to_back = True
    handheld.tap("hold rotate pause")
    before = kept()
    assert before == (1, (True, True, True), pytest.approx(1240, abs=5), 3)
    handheld.settings["speed"] = 1
    handheld.do("reboot; wait 1000; tap rotate")
    assert kept() == before


def test_a_pause_between_a_lock_and_the_next_piece_waits_for_that_piece(handheld):
    handheld.start("kit", "IT").app.ui.game.steer(handheld.probe.find("TT_GAME_BLOCK_HARD_DROP"))
    handheld.app.ui.game.pause()
    assert (handheld.wait(100).screen, handheld.pile) == ("pause", ["...IIII..."])
    assert handheld.piece["kind"] == "T"


@pytest.mark.parametrize("late_ms", [-1, 0, 1])
def test_a_pause_in_the_same_step_as_the_end_of_the_countdown_is_a_pause(handheld, late_ms):
    handheld.start().tap("pause").set("rotate", True).wait(40).set("rotate", False)
    handheld.wait(1160 + late_ms).app.ui.game.pause()
    handheld.app.timers.set(0, handheld.probe.find("SCREEN_TIMEOUT"), 0)
    assert handheld.wait(100).screen == "pause"
    assert handheld.app.manager.state.phase == handheld.probe.find("PAUSE")


def test_a_power_cut_does_not_save_a_game_that_has_locked_out(handheld):
    handheld.start("modern", "I", "xxx....xxx").tap("hard").app.manager.block.locked_out = True
    handheld.tap("pause").do("reboot; wait 1000; tap rotate; wait 1300")
    assert handheld.status == "GAME_OVER"
