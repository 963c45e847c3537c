"""The optional back button, which Escape presses on the PC."""

import pytest

from tests.support.handheld import SETTING_ROWS


@pytest.mark.parametrize(
    "presses, screens",
    [
        ("right rotate right right right rotate", "field_size setting menu menu"),
        (
            "right rotate " + "right " * SETTING_ROWS.index("help") + "rotate right",
            "help setting menu",
        ),
        ("right right rotate left rotate right", "clear_chart charts menu"),
        ("left rotate right right right right rotate", "dial mode menu"),
        ("left rotate left rotate left left left left rotate rotate", "buttons buttons mode menu"),
        ("left left rotate", "standby menu"),
    ],
)
def test_it_retraces_the_way_from_the_menu(handheld, presses, screens):
    handheld.app.ui.saves.charts["kit"] = [10]
    handheld.to_menu().tap(presses)
    seen = [handheld.screen] + [handheld.tap("back").screen for _ in screens.split()[1:]]
    assert (seen, handheld.charts["kit"]) == (screens.split(), [10])


def test_it_pauses_a_game_and_goes_back_to_it(handheld):
    assert handheld.start().tap("back right rotate").screen == "controls"
    assert [handheld.tap("back").screen for _ in range(3)] == ["pause", "game", "pause"]


def test_it_leaves_the_initials_and_game_over(handheld):
    assert handheld.start().top_out().wait(3000).tap("left rotate").screen == "name"
    assert [handheld.tap("back").screen for _ in range(2)] == ["game_over", "menu"]


def test_the_pause_button_still_leaves_no_menu(handheld):
    assert handheld.to_setting("speed").tap("pause").screen == "setting"
