"""Lock delay, hold, T-spins and bonuses, and the two timed games."""

import pytest

from tests.support.handheld import rows


def land(handheld):
    block = handheld.app.manager.block
    handheld.set("soft", True).wait_for(block.is_resting)
    handheld.set("soft", False)
    return handheld


def points_for(handheld, buttons):
    """What the piece earns, apart from being dropped."""
    land(handheld).wait(30).tap(buttons)
    before = handheld.score
    handheld.wait(800)
    return handheld.score - before


def ms_until_lock(handheld):
    pile = handheld.pile
    return handheld.wait_for(lambda: handheld.pile != pile, step_ms=5)


def test_the_lock_delay_counts_from_contact(handheld):
    handheld.start("modern", "O", "....xx.... " * 17)
    handheld.wait_for(lambda: handheld.row == 1, step_ms=5)
    assert ms_until_lock(handheld) == pytest.approx(500, abs=10)


def test_a_move_restarts_the_delay_fifteen_times_and_no_more(handheld):
    land(handheld.start("modern", "O"))
    for move in range(15):
        handheld.wait(300).tap("left" if move % 2 else "right")
    assert handheld.pile == []
    handheld.wait(220).tap("left")
    assert ms_until_lock(handheld) == pytest.approx(120, abs=10)


def test_a_new_lowest_row_gives_the_restarts_back(handheld):
    land(handheld.start("modern", "O", "....xx...."))
    handheld.tap("left right " * 6 + "left left").wait_for(lambda: handheld.row == 18)
    handheld.tap("left right " * 7)
    assert handheld.pile == ["....xx...."]


def test_turning_for_ever_does_not_keep_a_piece_in_the_air(handheld):
    land(handheld.start("modern", "T")).tap("rotate " * 40)
    assert handheld.pile


def test_a_piece_slid_off_a_ledge_does_not_lock_in_mid_air(handheld):
    land(handheld.start("modern", "O", "....xx.... " * 6)).wait(300).tap("left left").wait(1000)
    assert handheld.pile == ["....xx...."] * 6


def test_drops_earn_one_and_two_a_row(handheld):
    handheld.start("modern", "O").set("soft", True).wait_for(lambda: handheld.row == 5)
    handheld.set("soft", False).tap("hard")
    assert handheld.score == 5 + 2 * 13


def test_hold_swaps_once_for_each_piece(handheld):
    handheld.start("modern", "TIOS")
    assert handheld.next == "IOS"
    handheld.tap("hold hold")
    assert (handheld.hold, handheld.piece["kind"]) == ("T", "I")
    handheld.tap("hard hold")
    assert (handheld.hold, handheld.piece["kind"], handheld.row) == ("O", "T", 0)


def test_the_classic_rules_have_no_hold(handheld):
    handheld.start("kit", "TI").tap("hold")
    assert (handheld.hold, handheld.piece["kind"], handheld.next) == (None, "T", "I")


@pytest.mark.parametrize(
    "stack, points",
    [
        ("xxxx...... xx....xxxx xx.x.xxxxx", 400),
        ("xxxx...... xxx...xxxx xxxx.xxxx.", 800),
        ("xxxx...... xxx...xxxx xxxx.xxxxx", 1200),
    ],
    ids=["no line", "a single with a gap below", "a double"],
)
def test_t_spins(handheld, stack, points):
    assert points_for(handheld.start("modern", "T", stack).tap("rotate"), "rotate") == points


def test_a_t_spin_triple(handheld):
    handheld.start("modern", "T", """
        xx........
        x.........
        x.xxxxxxxx
        x..xxxxxxx
        x.xxxxxxxx
    """)  # fmt: skip
    assert points_for(handheld, "left left rotate") == 1600


def test_a_mini_is_told_by_the_corners_that_the_t_points_at(handheld):
    handheld.start("modern", "T", ".xxxxxxxxx").tap("left left left")
    assert points_for(handheld, "rotate") == 200


def test_a_t_that_only_falls_into_place_has_not_spun(handheld):
    handheld.start("modern", "T", ".xxxxxxxxx").tap("rotate" + " left" * 4)
    assert points_for(handheld, "") == 100


def test_back_to_back_combo_and_perfect_clear(handheld):
    handheld.start("modern", "II", ".xxxxxxxxx " * 8)
    earned = [points_for(handheld.tap("rotate" + " left" * 5), "") for _ in range(2)]
    assert earned == [800, 1200 + 50 + 2000]


def test_a_plain_clear_ends_back_to_back_and_a_plain_lock_ends_a_combo(handheld):
    state = handheld.start("modern").app.manager.state
    state.lines = 10
    state.update_level()
    earned = []
    for lines in (4, 0, 1, 4):
        before = state.score
        state.score_lock(lines, 0, False)
        earned.append(state.score - before)
    assert earned == [2 * 800, 0, 2 * 100, 2 * (800 + 50)]


def test_a_lock_without_lines_ends_the_combo_in_play(handheld):
    handheld.start("modern", "IOI", "xxx....xxx xxx....xxx")
    earned = [points_for(handheld.tap(keys), "") for keys in ("", "left left left left", "")]
    assert earned == [100, 0, 100]


def test_a_piece_that_locks_wholly_above_the_field_ends_the_game(handheld):
    handheld.start("modern", "OO", "xxxxxx.... " * 20).tap("left left left left hard")
    assert handheld.status == "GAME_OVER"


def test_sprint_ends_at_forty_lines_and_ranks_the_time(handheld):
    for waited in (3000, 1000):
        handheld.start("sprint", "I", "xxx....xxx").app.manager.state.lines = 39
        handheld.wait(waited).tap("hard").wait(300)
        assert (handheld.status, handheld.level) == ("GAME_OVER", 1)
    assert handheld.charts["sprint"] == pytest.approx([1000, 3000], abs=5)


def test_an_unfinished_sprint_is_not_listed(handheld):
    assert handheld.start("sprint").top_out().charts["sprint"] == []


def test_ultra_ends_after_two_minutes_of_play(handheld):
    handheld.start("ultra", "I" * 12).tap("hard").wait(60_000)
    handheld.tap("pause").wait(30_000).tap("pause").wait(1200 + 59_700)
    assert handheld.status == "GAME_ON"
    handheld.wait(300)
    assert (handheld.status, handheld.charts["ultra"]) == ("GAME_OVER", [2 * 19])


def test_at_the_top_levels_a_piece_lands_at_once_but_can_still_slide(handheld):
    state = handheld.start("modern", "OOO").app.manager.state
    state.lines = 200
    state.update_level()
    handheld.tap("hard pause").wait(100).tap("pause").wait(1200).tap("left left")
    assert handheld.wait(600).pile == rows("..OOOO.... ..OOOO....")


@pytest.mark.parametrize("button", ["left", "right", "soft"])
def test_a_move_after_the_turn_is_no_spin(handheld, button):
    block = handheld.start("modern", "T").tap("rotate").app.manager.block
    assert block.turned_last
    handheld.tap(button)
    assert not block.turned_last


def test_a_hard_drop_after_the_turn_is_no_spin(handheld):
    handheld.start("modern", "T", ".xxxxxxxxx").tap("left left left rotate left")
    handheld.app.manager.block.turned_last = True  # turned into place, it would earn 200
    rows_to_fall = 17 - handheld.row
    assert handheld.tap("hard").score == 2 * rows_to_fall + 100


def test_t_spins_that_clear_lines_are_back_to_back(handheld):
    state = handheld.start("modern").app.manager.state
    earned = []
    for lines, spin in ((2, "FULL"), (0, "NO"), (1, "FULL"), (0, "FULL"), (1, "MINI")):
        before = state.score
        state.score_lock(lines, handheld.probe.find(f"{spin}_SPIN"), False)
        earned.append(state.score - before)
    assert earned == [1200, 0, 800 * 3 // 2, 400, 200 * 3 // 2]


def test_a_piece_that_locks_with_one_row_in_the_field_does_not_end_the_game(handheld):
    handheld.start("modern", "OO", "xxxxxx.... " * 19).tap("left left left left hard")
    assert (handheld.status, handheld.stack[0]) == ("GAME_ON", "OO........")
