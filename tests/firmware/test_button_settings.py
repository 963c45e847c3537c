"""The Buttons screen, and what its settings do in play."""

import pytest

from tests.support.fingers import play, times_of


def repeats(handheld):
    handheld.start().signals()
    first, *later = times_of(play(handheld, [("left", 0, 315)]), "BLOCK_MOVE_LEFT")
    return [time - first for time in later[:2]]


def test_the_changes_outlast_a_power_cut_and_rule_the_next_game(handheld):
    handheld.to_screen("buttons").tap("right rotate " * 5).wait(100)
    assert handheld.screen == "menu"
    handheld.do("reboot")
    assert (handheld.settings["chord"], repeats(handheld)) == (1, [220, 300])
    assert handheld.settings["turn_back"] == 1


def test_a_configs_times_hold_until_they_are_changed_and_can_be_chosen_again(make_handheld):
    handheld = make_handheld(config={"repeat_delay_ms": 150, "repeat_ms": 40})
    handheld.to_screen("buttons").tap("right right")
    offered = [handheld.tap("rotate").settings["repeat_delay_ms"] for _ in range(7)]
    assert offered == [170, 220, 300, 100, 130, 0, 170]
    assert repeats(handheld) == [170, 210]


@pytest.mark.parametrize("button, usual", [("rotate", "ccw"), ("ccw", "rotate")])
def test_the_direction_of_turning_can_be_swapped(handheld, button, usual):
    expected = handheld.start("kit", "L").tap(usual).cells
    assert handheld.start("kit", "L", turn_back=1).tap(button).cells == expected


def test_any_press_puts_the_card_away_and_changes_nothing(handheld):
    before = handheld.to_screen("buttons").wait(50).canvas_pixels()
    assert handheld.tap("rotate").canvas_pixels() != before
    assert handheld.tap("right").canvas_pixels() == before
