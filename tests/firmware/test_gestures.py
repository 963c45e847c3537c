"""Three buttons, with the timing of real fingers and real contacts."""

import random

import pytest

from tests.support.fingers import play, times_of
from tests.support.handheld import SETTING_ROWS


def test_a_press_acts_on_its_first_edge(handheld):
    handheld.start("kit", "O").set("left", True).wait(2)
    assert handheld.column == 3


def test_sideways_buttons_repeat_after_170_ms_then_every_50(handheld):
    play(handheld.start("kit", "O"), [("right", 0, 340)])
    first, *later = times_of(handheld, "BLOCK_MOVE_RIGHT")
    assert [time - first for time in later] == [170, 220, 270, 320]


def test_repeat_timing_can_be_configured(make_handheld):
    handheld = make_handheld(config={"repeat_delay_ms": 100, "repeat_ms": 20}).start()
    first, *later = times_of(play(handheld, [("left", 0, 150)]), "BLOCK_MOVE_LEFT")
    assert [time - first for time in later] == [100, 120, 140]


def test_bouncing_taps_count_once_each(handheld):
    chance = random.Random(1)
    handheld.start()
    for _ in range(60):
        button = chance.choice(("left", "right", "rotate"))
        handheld.signals()
        play(handheld, [(button, 0, chance.randint(15, 120))], chance)
        assert [
            name for name in handheld.signals() if name.endswith(("LEFT", "RIGHT", "ROTATE"))
        ] == ["TT_GAME_BLOCK_" + ("" if button == "rotate" else "MOVE_") + button.upper()]


def test_when_they_overlap_the_later_one_wins_and_then_hands_back(handheld):
    handheld.start("kit", "O").set("left", True).wait(130).set("right", True).wait(500)
    assert handheld.column == 8
    handheld.set("right", False).wait(700)
    assert (handheld.column, handheld.pile) == (0, [])


def test_a_slow_roll_never_drops_however_long_it_overlaps(handheld):
    chance = random.Random(2)
    for _ in range(15):
        first, second = chance.sample(("left", "right"), 2)
        gap = chance.randint(125, 200)
        presses = [(first, 0, gap + chance.randint(-20, 70)), (second, gap, gap + 110)]
        play(handheld.start("kit", "O"), presses, chance)
        assert handheld.pile == [] and handheld.row == 0


def test_two_quick_taps_that_do_not_overlap_are_no_chord(handheld):
    play(handheld.start("kit", "O"), [("left", 0, 25), ("right", 30, 90)])
    assert (handheld.pile, handheld.column) == ([], 4)


@pytest.mark.parametrize(
    "moves, row",
    [("", "....OO...."), ("left " * 4, "OO........"), ("right " * 4, "........OO")],
    ids=["in the open", "at the left wall", "at the right wall"],
)
def test_a_short_chord_drops_the_piece_in_its_column(handheld, moves, row):
    chance = random.Random(3)
    for _ in range(15):
        first, second = chance.sample(("left", "right"), 2)
        gap = chance.randint(0, 49)
        presses = [
            (first, 0, chance.randint(90, 190)),
            (second, gap, gap + chance.randint(40, 190)),
        ]
        play(handheld.start("kit", "OT").tap(moves), presses, chance)
        assert handheld.pile == [row] * 2
        assert (handheld.piece["kind"], handheld.column) == ("T", 3)


def test_a_long_chord_drops_softly_until_it_is_let_go(handheld):
    play(handheld.start("kit", "O"), [("left", 0, 450), ("right", 20, 900)], random.Random(4))
    assert (handheld.column, handheld.row, handheld.pile) == (4, 7, [])


@pytest.mark.parametrize("buttons", [("left", "right"), ("soft",), ("hard",)])
def test_a_drop_never_carries_over_to_the_next_piece(handheld, buttons):
    play(handheld.start("kit", "OO"), [(button, 0, 2200) for button in buttons])
    assert len(handheld.pile) == 2
    assert handheld.row <= 4


def test_a_chord_whose_piece_locks_meanwhile_spares_the_next_one(handheld):
    handheld.start("kit", "OT", "xxxxxxxxx. " * 10).wait(4450)
    play(handheld, [("left", 0, 150), ("right", 10, 150)])
    assert (len(handheld.pile), handheld.piece["kind"]) == (12, "T")


def test_holding_rotate_pauses_and_undoes_the_turn(handheld):
    handheld.start("kit", "T").set("rotate", True).wait(790)
    assert (handheld.screen, handheld.cells) == ("game", [[4, 1], [4, 2], [4, 3], [5, 2]])
    handheld.wait(20)
    assert (handheld.screen, handheld.cells) == ("pause", [[3, 2], [4, 1], [4, 2], [5, 2]])
    assert handheld.wait(2000).set("rotate", False).wait(100).screen == "pause"


def test_the_turn_stays_where_undoing_it_no_longer_fits(handheld):
    handheld.start("kit", "I", "xxxxx.xxxx " * 16).wait(450).set("rotate", True).wait(200)
    handheld.set("soft", True).wait(700)
    assert (handheld.screen, {column for column, _ in handheld.cells}) == ("pause", {5})


@pytest.mark.parametrize("held_ms, hold", [(280, None), (310, "T"), (790, "T"), (900, None)])
def test_rotate_let_go_after_300_to_800_ms_holds(handheld, held_ms, hold):
    play(handheld.start("modern", "TI"), [("rotate", 0, held_ms)], random.Random(5))
    assert handheld.hold == hold


def test_a_hold_gesture_begun_during_a_clear_holds_the_next_piece(handheld):
    handheld.start("modern", "IOT", "xxx....xxx").tap("hard")
    assert play(handheld, [("rotate", 0, 400)]).hold == "O"


def test_ccw_turns_back(handheld):
    before = handheld.start("kit", "L").cells
    assert handheld.tap("ccw").cells != before
    assert handheld.tap("rotate").cells == before


def test_gravity_keeps_its_pace_whatever_is_pressed(handheld):
    handheld.start("kit", "O").set("left", True).tap("rotate " * 50).wait(20)
    assert handheld.row == 8


def test_a_press_during_the_line_animation_reaches_the_next_piece(handheld):
    handheld.start("kit", "IO", "xxx....xxx").tap("hard left hard").wait(100)
    assert (handheld.column, handheld.pile) == (3, [])


def test_a_held_button_does_not_carry_over_into_a_game(handheld):
    handheld.settings["seen_controls"] = 1
    handheld.to_menu().set("rotate", True).wait(3000)
    assert handheld.screen == "game"
    assert "TT_GAME_BLOCK_ROTATE" not in handheld.signals()


def test_a_button_stuck_from_power_on_does_nothing_and_the_others_work(handheld):
    handheld.do("press left; reboot").start("kit", "O").wait(400).tap("right")
    assert (handheld.column, handheld.pile) == (5, [])


def test_a_tap_during_a_whole_redraw_is_kept(handheld):
    handheld.to_setting("silent")
    for gap in range(15, 45):
        handheld.set("right", True).wait(15).set("right", False).wait(gap)
    assert handheld.wait(100).app.ui.current.chosen == 30 % len(SETTING_ROWS)
    assert handheld.signals("BUTTON_PRESSED").count("BUTTON_PRESSED") == 32


def test_a_flood_of_presses_is_counted_and_the_game_goes_on(handheld):
    handheld.start("kit", "O")
    for _ in range(200):
        handheld.app.loop.sources[0].report(2, True)
        handheld.app.loop.sources[0].report(2, False)
    handheld.wait(1100)
    assert handheld.app.kernel.dropped_input > 150
    assert (handheld.screen, handheld.row) == ("game", 2)


def test_a_storm_of_edges_leaves_no_button_stuck(handheld):
    handheld.start("kit", "O")
    for edge in range(500):
        handheld.set("left", edge % 2 == 0)
    assert handheld.wait(600).column == 3


def test_the_repeats_of_a_held_button_are_not_kept_for_the_next_piece(handheld):
    handheld.start("kit", "IO", "xxx....xxx").set("hard", True).wait(5).set("left", True)
    handheld.wait_for(lambda: handheld.piece)  # after two repeats, at 170 and 220 ms
    assert handheld.wait(5).column == 3


def test_a_signal_of_ones_own_is_no_gesture(handheld):
    before = handheld.start().cells
    for signal in (73, 100, 199, 255):
        handheld.app.kernel.post(handheld.probe.find("TASK_SCREEN"), signal)
        handheld.app.kernel.post(handheld.probe.find("TASK_GESTURES"), signal)
        handheld.app.kernel.post(handheld.probe.find("TASK_STATE"), signal)
    assert (handheld.wait(100).screen, handheld.cells) == ("game", before)
