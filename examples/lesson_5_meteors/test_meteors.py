"""Run these with `pytest`. `simulate` gives a board whose time passes only when a test waits."""

from rules import Thing


def test_things_are_near_only_if_they_are_so_both_ways():
    assert Thing(10, 10).is_near(Thing(14, 6), 4)
    assert not Thing(10, 10).is_near(Thing(10, 15), 4)


def test_the_ship_flies_while_a_button_is_held(simulate):
    board = simulate("main.py").tap("rotate")
    ship = board.program.rules.ship
    board.press("left").wait(400).release("left").wait(100)
    assert ship.x == 64 - 30
    assert board.pixel(ship.x, ship.y - 4)  # its nose


def test_a_shot_bursts_the_rock_above_the_ship(simulate):
    board = simulate("main.py").tap("rotate")
    rules = board.program.rules
    rules.rocks = [Thing(rules.ship.x, 20)]
    board.tap("rotate").wait(400)
    assert "ROCK_BURST" in board.signals()
    assert "SCORE 10" in board.text


def test_a_signed_score_outlasts_a_power_cut(simulate):
    board = simulate("main.py").tap("rotate")
    rules = board.program.rules
    rules.score, rules.lives, rules.rocks = 120, 1, [Thing(9, 50)]
    board.wait_for(lambda: board.screen == "sign")
    board.tap("right rotate rotate rotate").wait(100)
    board.reboot().tap("right rotate")
    assert board.screen == "scores"
    assert "BAA 120" in board.text
    assert board.storage("meteors")["top"]["results"] == [120]


def test_sound_can_be_turned_off(simulate):
    board = simulate("main.py").tap("left rotate right rotate right rotate")
    assert board.tones()  # the clicks so far
    board.tap("rotate rotate").wait(500)
    assert board.screen == "play"
    assert not board.tones()
