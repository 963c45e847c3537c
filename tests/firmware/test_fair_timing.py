"""What a piece gets of its time: on each row, around a lock, and across a pause."""

import pytest

from tests.support.games import RULE_NAMES

LEDGE = "....xx.... " * 12
ONE_LINE = "x........./xxx....xxx"


def ms_until_it_falls(handheld):
    row = handheld.row
    return handheld.wait_for(lambda: handheld.row != row, step_ms=5)


def landed(handheld):
    handheld.set("soft", True).wait_for(handheld.app.manager.block.is_resting)
    return handheld.set("soft", False)


def test_a_turn_by_the_fifth_kick_is_a_full_t_spin_even_after_a_power_cut(make_handheld):
    for interlude in ("wait 0", "tap pause; reboot; wait 1000; tap rotate; wait 1160"):
        stack = "xx........ x......... x.xxxxxxxx x..xxxxxxx x..xxxxxxx"
        handheld = landed(make_handheld().start("modern", "T", stack)).wait(30)
        before = handheld.tap("left left rotate").score
        assert handheld.do(interlude).wait(20).tap("hard").score - before == 1200


WAYS_TO_A_ROW = {
    "a new piece": lambda h: h.start("modern", "OT").wait(900).set("hard", True),
    "after a clear": lambda h: (
        h.start("modern", "IT", ONE_LINE).wait(700).set("hard", True).wait(240)
    ),
    "a hold": lambda h: h.start("modern", "OT").wait(900).set("hold", True),
    "a soft drop": lambda h: (
        h.start("modern", "O").wait(900).set("soft", True).wait(5).set("soft", False)
    ),
    "off a ledge": lambda h: (
        landed(h.start("modern", "O", LEDGE))
        .wait(300)
        .tap("left")
        .set("left", True)
        .wait(5)
        .set("left", False)
    ),
    "a kick": lambda h: landed(h.start("modern", "I", LEDGE)).wait(300).set("ccw", True),
}


@pytest.mark.parametrize("way", WAYS_TO_A_ROW)
def test_under_the_modern_rules_a_row_takes_its_whole_time(handheld, way):
    WAYS_TO_A_ROW[way](handheld).wait(5)
    assert ms_until_it_falls(handheld) == pytest.approx(1000, abs=20)


def test_moving_and_turning_in_the_air_gain_no_time(handheld):
    handheld.start("modern", "T").tap("left rotate right ccw " * 3)
    assert ms_until_it_falls(handheld) == pytest.approx(1000 - 12 * 80, abs=10)


@pytest.mark.parametrize("rules", RULE_NAMES[:4])
def test_the_first_four_keep_their_free_running_tick(handheld, rules):
    handheld.start(rules, "OT").wait(400).set("hard", True).wait(5)
    assert ms_until_it_falls(handheld) == pytest.approx(100, abs=10)


def test_a_hold_and_the_presses_after_it_are_kept_through_a_clear(handheld):
    handheld.start("modern", "ITO", ONE_LINE).set("hard", True).wait(5).tap("hold left").wait(200)
    assert (handheld.hold, handheld.piece["kind"], handheld.column) == ("T", "O", 3)


@pytest.mark.parametrize("rules", ["kit", "modern"])
@pytest.mark.parametrize("late_ms, locked", [(5, 4), (180, 4), (220, 8)])
def test_a_drop_just_after_a_piece_locked_by_itself_spares_the_next(
    handheld, rules, late_ms, locked
):
    filled = landed(handheld.start(rules, "OT")).app.manager.board.filled
    handheld.wait_for(lambda: sum(filled))
    handheld.wait(late_ms).tap("hard")
    assert sum(filled) == locked


def test_two_hard_drops_in_a_row_both_count(handheld):
    assert sum(handheld.start("modern", "TL").tap("hard hard").app.manager.board.filled) == 8


SITUATIONS = {
    "falling": lambda h: h.start("kit", "TO").wait(330),
    "falling in sprint": lambda h: h.start("sprint", "TO").wait(730),
    "in the lock delay": lambda h: landed(h.start("sprint", "TO")).wait(310),
    "with one restart left": lambda h: (
        landed(h.start("sprint", "OT")).wait(20).tap("left right " * 7)
    ),
    "in a clear": lambda h: h.start("ultra", "IO", ONE_LINE).tap("hard"),
}


def what_follows(handheld):
    """The piece, the stack and the clock, from just after now. Two moves try the lock delay."""
    seen = []
    for step in range(30):
        if step in (8, 14):
            handheld.app.ui.game.steer(handheld.probe.find("TT_GAME_BLOCK_MOVE_LEFT"))
        state = handheld.wait(47).app.manager.state
        seen.append((handheld.piece, handheld.pile, state.played_ms()))
    return seen


@pytest.mark.parametrize("interlude", ["wait 700", "wait 200; reboot; wait 1000"], ids=["", "cut"])
@pytest.mark.parametrize("situation", SITUATIONS)
def test_a_pause_changes_nothing(make_handheld, situation, interlude):
    paused = SITUATIONS[situation](make_handheld())
    paused.app.ui.game.pause()
    paused_at = paused.wait(30).app.manager.state.played_ms()
    state = paused.do(interlude).tap("rotate").wait(1100).app.manager.state
    paused.wait_for(lambda: state.clock_running)

    unpaused = SITUATIONS[situation](make_handheld())
    unpaused.wait_for(lambda: unpaused.app.manager.state.played_ms() >= state.played_ms())
    assert state.played_ms() - paused_at <= 1
    assert what_follows(paused) == what_follows(unpaused)


def test_a_tick_that_is_queued_behind_the_pause_is_not_lost(handheld):
    find, app = handheld.probe.find, handheld.start("kit", "T").wait(100).app
    app.kernel.post(find("TASK_SCREEN"), find("TT_GAME_TIME_TICK"))
    app.ui.game.pause()
    assert handheld.wait(100).tap("rotate").wait(1130).row == 1


def test_a_game_can_begin_at_a_higher_level_and_counts_what_it_does(handheld):
    game = handheld.start().app.ui.game
    for rules, level in (("kit", 1), ("sprint", 1), ("modern", 7)):
        game.start(handheld.probe.find("rules_named")(rules), 1, first_level=7)
        game.spawn()
        assert handheld.wait(30).level == level
    state = handheld.tap("hard hard").app.manager.state
    state.score_lock(4, 0, False)
    state.score_lock(0, handheld.probe.find("MINI_SPIN"), False)
    state = handheld.tap("pause").do("reboot; wait 1000; tap rotate").app.manager.state
    assert (state.level, state.pieces, state.fours, state.t_spins) == (7, 2, 1, 1)
