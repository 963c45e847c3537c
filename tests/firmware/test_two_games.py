"""A game is one object, and needs no screen."""

import pytest

SECOND_TASKS = (12, 13, 14, 15)


@pytest.fixture
def second(handheld):
    find, app = handheld.probe.find, handheld.to_menu().app
    game = find("Game")(app.kernel, app.timers, find("Manager")(*SECOND_TASKS))
    app.kernel.add_task(SECOND_TASKS[0], 1, game.handle)
    return game


def begin(handheld, game, rules):
    game.start(handheld.probe.find("rules_named")(rules), 1)
    game.spawn()
    return game.manager


@pytest.mark.parametrize("rules", ["kit", "modern"])
def test_two_games_with_one_seed_and_the_same_signals_stay_the_same(handheld, second, rules):
    first = handheld.start(rules).app.ui.game
    other = begin(handheld, second, rules)
    for name in ["MOVE_LEFT", "ROTATE", "HARD_DROP", "MOVE_RIGHT", "MOVE_RIGHT", "HARD_DROP"] * 2:
        handheld.wait(170)
        for game in (first, second):
            game.steer(handheld.probe.find(f"TT_GAME_BLOCK_{name}"))
    handheld.wait(25_000)  # in which pieces fall and lock by themselves
    assert sum(other.board.filled) > 4 * 4
    assert other.board.cells == first.manager.board.cells
    assert other.state.score == first.manager.state.score


def test_pausing_one_game_and_changing_screen_leave_the_other_running(handheld, second):
    other = begin(handheld, second, "kit")
    cells = handheld.start().tap("left hard pause").cells
    origin = other.block.origin
    assert handheld.wait(2000).cells == cells
    assert (other.block.origin, sum(other.board.filled)) == (origin + 4 * 32, 0)


def test_a_game_with_no_screen_ends_by_itself(handheld, second):
    other = begin(handheld, second, "kit")
    handheld.start("kit", "T")
    while other.state.phase != handheld.probe.find("GAME_OVER"):
        second.steer(handheld.probe.find("TT_GAME_BLOCK_HARD_DROP"))
        handheld.wait(10)
    assert handheld.wait(2010).status == "GAME_ON"
    assert (other.state.phase, handheld.pile) == (handheld.probe.find("OFF"), [])
