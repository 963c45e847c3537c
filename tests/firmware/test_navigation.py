"""The way through the screens, the charts and the settings."""

import pytest

from tests.support.games import scored


def test_the_logo_shows_for_at_most_a_second(handheld):
    assert handheld.screen == "logo"
    assert handheld.wait(1000 - handheld.now).screen == "menu"


@pytest.mark.parametrize("button", ["left", "right", "rotate"])
def test_any_button_skips_the_logo_and_does_no_more(handheld, button):
    handheld.tap(button)
    assert (handheld.screen, handheld.app.ui.current.chosen) == ("menu", 0)


@pytest.mark.parametrize(
    "buttons, screen",
    [("", "game"), ("right", "setting"), ("right right", "charts"), ("right " * 3, "standby")]
    + [("left", "mode")],
)
def test_the_menu(handheld, buttons, screen):
    assert handheld.to_menu().tap(f"{buttons} rotate").screen == screen


def test_only_the_first_game_shows_the_controls(handheld):
    handheld.to_menu().tap("rotate")
    assert handheld.wait_for(lambda: handheld.piece, step_ms=20) > 3000
    handheld.top_out().do("reboot").to_menu().tap("rotate")
    assert handheld.wait_for(lambda: handheld.piece, step_ms=20) < 1100


@pytest.mark.parametrize(
    "buttons, screen", [("", "game"), ("right", "charts"), ("right right", "menu")]
)
def test_game_over_offers_restart_charts_and_home(handheld, buttons, screen):
    assert handheld.start().top_out().wait(2100).tap(f"{buttons} rotate").screen == screen


@pytest.mark.parametrize("rules", ["kit", "duel"])
def test_game_over_ignores_mashed_buttons_for_two_seconds_at_most(handheld, rules):
    handheld.start(rules).top_out()
    handheld.wait_for(lambda: handheld.tap("rotate").screen == "game_over")
    assert 1850 < handheld.wait_for(lambda: handheld.tap("rotate").screen == "game") < 2150


def test_game_over_takes_a_fresh_press_at_once(handheld):
    handheld.start().top_out().wait_for(lambda: handheld.screen == "game_over")
    assert handheld.tap("rotate").screen == "game"


def test_on_a_tie_the_older_result_ranks_first_and_zero_is_not_listed(handheld):
    saves = handheld.app.ui.saves
    assert [saves.record("kit", score) for score in (0, 50, 50, 90, 50, 60)] == [0, 1, 2, 1, 0, 2]
    assert (saves.charts["kit"], saves.charts["brick"]) == ([90, 60, 50], [])


def test_clearing_a_chart_asks_first_and_spares_the_others(handheld):
    scored(handheld, "brick").top_out()
    scored(handheld).top_out().wait(2100).tap("right rotate left rotate")
    assert handheld.screen == "clear_chart"
    assert handheld.tap("rotate").charts["kit"] == [10]
    handheld.tap("left rotate right rotate").do("reboot")
    assert (handheld.charts["kit"], handheld.charts["brick"]) == ([], [100])


@pytest.mark.parametrize(
    "row, name, value",
    [
        ("silent", "silent", 1),
        ("speed", "speed", 2),
        ("rules", "rules", "custom"),
        ("ghost", "ghost", 0),
        ("music", "music", 0),
        ("view", "turns", 1),
        ("bright", "brightness", 5),
    ],
)
def test_a_setting_persists(handheld, row, name, value):
    handheld.to_setting(row).tap("rotate")
    handheld.tap("left " * (handheld.app.ui.current.chosen + 1) + "rotate").do("reboot")
    assert handheld.settings[name] == value


def test_the_chosen_field_size_is_played(handheld):
    handheld.to_setting("rules").tap("rotate right rotate left left rotate right rotate")
    handheld.tap("left left left left rotate rotate")
    assert (handheld.rules, len(handheld.stack[0]), len(handheld.stack)) == ("custom", 8, 21)


def test_brightness_reaches_the_panel(handheld):
    handheld.to_setting("bright")
    contrasts = [handheld.tap("rotate").panel.contrast for _ in range(6)]
    assert contrasts[1:] == sorted(set(contrasts))


def test_a_minute_without_input_leads_to_standby_but_not_in_a_game(handheld):
    assert handheld.to_menu().wait(59_000).tap("right").wait(59_000).screen == "menu"
    assert handheld.wait(1100).screen == "standby"
    assert handheld.start("modern").wait(62_000).screen == "game"


def test_the_demo_plays_by_signals_goes_dark_and_never_ranks(handheld):
    handheld.to_standby().wait(299_000)
    assert handheld.lines > 50 and handheld.panel_on
    assert {"TT_GAME_BLOCK_ROTATE", "TT_GAME_BLOCK_HARD_DROP"} < set(handheld.signals())
    bus_bytes = handheld.wait(1000).bus_bytes
    assert not handheld.panel_on and handheld.wait(10_000).bus_bytes == bus_bytes
    handheld.tap("rotate")
    assert (handheld.screen, handheld.panel_on, handheld.charts["kit"]) == ("menu", True, [])
    assert handheld.flash.writes == 0


@pytest.mark.parametrize("board", ["pico", "blackpill"])
def test_a_press_ends_the_demo_and_it_can_begin_again(make_handheld, board):
    handheld = make_handheld(board=board)
    for _ in range(2):
        assert handheld.to_standby().wait(3000).pile
        assert handheld.set("left", True).wait(3).screen == "menu"
        handheld.set("left", False).wait(100)


def test_a_demo_that_tops_out_starts_again(handheld):
    board = handheld.to_standby().app.manager.board
    handheld.wait_for(lambda: handheld.piece)
    for row in range(7, board.floor):
        for column in range(row % 2, 10, 2):
            board.put(row * 32 + column, 8)
    handheld.wait_for(lambda: handheld.status == "GAME_OVER", 30_000, 100)
    assert (handheld.wait(2100).status, handheld.screen) == ("GAME_ON", "standby")
