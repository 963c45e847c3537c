"""The trace of a game, against the table in docs/architecture.md."""

LOCK = ["BLOCK_LOCK", "BOARD_CHECK_LINES"]
SPAWN = ["SPAWN_BLOCK", "STATE_CHECK_GAME_OVER"]
TICK = ["TIME_TICK", "BLOCK_MOVE_DOWN"]
END = ["RESET", "BOARD_RESET", "STATE_RESET", "BLOCK_RESET", "EXIT"]


def names(handheld):
    return [name.removeprefix("TT_GAME_") for name in handheld.signals()]


def test_a_whole_game_left_alone(handheld):
    handheld.settings["seen_controls"] = 1
    handheld.to_menu().tap("rotate")
    assert handheld.status == "GAME_ON"
    handheld.wait_for(lambda: handheld.screen == "game_over", 200_000, 500)
    ticks = [int(words[0]) for words in handheld.trace if words[2] == "TT_GAME_TIME_TICK"]
    assert all(abs(tick - ticks[0] - 500 * n) <= 2 for n, tick in enumerate(ticks))
    trace = " ".join(names(handheld))
    pieces = trace.count("BLOCK_LOCK")
    assert pieces > 8
    without_ticks = trace.replace(" ".join(TICK + LOCK), "landed").replace(" ".join(TICK), "")
    setup = ["BOARD_SETUP", "BLOCK_SETUP", "STATE_SETUP"]
    assert without_ticks.split() == setup + SPAWN + ["landed", *SPAWN] * pieces + END


def test_buttons_and_a_cleared_line(handheld):
    handheld.start(pieces="I", stack="xxx....xxx").signals()
    handheld.tap("left right hard").wait(200)
    assert names(handheld) == [
        "BLOCK_MOVE_LEFT", "BLOCK_MOVE_RIGHT", "BLOCK_HARD_DROP",
        *LOCK, "STATE_LINES_CLEARED", *SPAWN,
    ]  # fmt: skip
    handheld.set("rotate", True).wait(5)
    assert names(handheld) == ["BLOCK_ROTATE"]


def test_the_final_field_stays_for_two_seconds(handheld):
    handheld.start().top_out().wait(100)
    final = handheld.panel.pixels()
    handheld.wait(1700)
    assert (handheld.status, handheld.panel.pixels()) == ("GAME_OVER", final)
    handheld.wait(200)
    assert (handheld.status, handheld.screen) == ("GAME_OFF", "game_over")
