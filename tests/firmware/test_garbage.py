"""Garbage, dig and duel."""

import pytest

from tests.support.handheld import rows
from tools.bench.ladder import play_match

FOUR_LINES = "x......... " + "xxxx.xxxxx " * 4


def attack(handheld, *attacks):
    for count in attacks:
        handheld.app.kernel.post(
            handheld.probe.find("TASK_BOARD"), handheld.probe.find("GAME_ATTACK"), count
        )
    return handheld.wait(5)


def rival(handheld):
    return handheld.app.ui.match.game.manager


def holes(handheld):
    return [row.index(".") for row in handheld.stack if row.count("x") == 9]


@pytest.mark.parametrize(
    "locks, sent",
    [
        ([(1, "NO")], [0]),
        ([(2, "NO"), (0, "NO"), (3, "NO")], [1, 0, 2]),
        ([(4, "NO"), (0, "NO"), (4, "NO")], [4, 0, 5]),
        ([(1, "FULL"), (0, "NO"), (2, "FULL"), (0, "NO"), (3, "FULL")], [2, 0, 5, 0, 7]),
        ([(1, "MINI"), (0, "NO"), (2, "MINI")], [0, 0, 2]),
        ([(1, "NO")] * 11, [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4]),
    ],
)
def test_what_a_lock_sends(handheld, locks, sent):
    app, find = handheld.start("duel", "", "x.........").app, handheld.probe.find
    found = []
    for lines, spin in locks:
        before = rival(handheld).garbage.waiting
        app.manager.block.locked_spin = find(f"{spin}_SPIN")
        signal = "TT_GAME_STATE_LINES_CLEARED" if lines else "TT_GAME_STATE_NO_LINES"
        app.kernel.post(find("TASK_STATE"), find(signal), lines)
        app.kernel.run()
        found.append(rival(handheld).garbage.waiting - before)
    assert found == sent


def test_a_perfect_clear_sends_ten_more(handheld):
    assert rival(handheld.start("duel", "I", "xxx....xxx").tap("hard")).garbage.waiting == 10


@pytest.mark.parametrize("waiting, left, sent", [((3,), 0, 1), ((1, 5), 2, 0)])
def test_what_is_sent_first_cancels_what_waits(handheld, waiting, left, sent):
    attack(handheld.start("duel", "I", FOUR_LINES), *waiting).tap("ccw hard")
    assert (handheld.garbage, rival(handheld).garbage.waiting, holes(handheld)) == (left, sent, [])


def test_at_most_eight_rows_rise_at_a_lock_and_each_attack_has_one_hole(handheld):
    assert attack(handheld.start("duel", "OO"), 3, 7).garbage == 10
    assert handheld.tap("hard").garbage == 2 and handheld.pile[:2] == rows("....OO.... " * 2)
    found = holes(handheld.tap("hard"))
    assert found == [found[0]] * 3 + [found[3]] * 7 and found[0] != found[3]
    board = handheld.app.manager.board
    assert list(board.surface[:10]) == [
        4 + next(y for y, row in enumerate(handheld.stack + ["x" * 10]) if row[x] != ".")
        for x in range(10)
    ]


def test_being_pushed_off_the_top_loses(handheld):
    attack(handheld.start("duel", "O", "x......... " * 20), 8).tap("hard")
    assert (handheld.status, handheld.outcome) == ("GAME_OVER", "lost")


@pytest.mark.parametrize("seed", range(4))
def test_dig_begins_on_ten_rows_with_no_hole_above_another(make_handheld, seed):
    found = holes(make_handheld(seed=seed).start("dig"))
    assert len(found) == 10 and all(a != b for a, b in zip(found, found[1:], strict=False))


def test_dig_ends_when_the_garbage_is_gone_and_ranks_the_time(handheld):
    handheld.start("dig", "III", "III....III xxx....xxx").wait(1000).tap("hard").wait(300)
    assert (handheld.lines, handheld.status) == (1, "GAME_OVER")
    assert handheld.charts["dig"] == [pytest.approx(1000, abs=5)]
    handheld.start("dig", "II", "III....III xxxx.xxxxx").tap("hard").wait(300)
    state = handheld.tap("pause").do("reboot; wait 1000; tap rotate; wait 1300").app.manager.state
    assert (handheld.status, handheld.lines, state.lines_to_go()) == ("GAME_ON", 1, 1)


def test_both_sides_of_a_duel_get_the_same_pieces_and_the_level_rises_each_30_seconds(handheld):
    other = rival(handheld.start("duel", strength=1))
    assert handheld.app.manager.block.dealer.upcoming == other.block.dealer.upcoming
    handheld.wait(20_000).tap("pause").wait(5000).tap("rotate").wait(1120 + 9900)
    assert (handheld.level, other.state.level) == (1, 1) and other.state.pieces > 5
    assert (handheld.wait(200).level, other.state.level) == (2, 2)


def test_a_duel_is_won_lost_counted_and_played_again(handheld):
    handheld.start("duel", strength=3).app.ui.match.game.end()
    assert handheld.wait(2700).outcome == "won" and handheld.screen == "game_over"
    assert handheld.tap("rotate").wait(1200).outcome is None
    assert handheld.top_out().wait(2700).outcome == "lost"
    jobs = list(handheld.app.loop.jobs)
    assert handheld.tap("left rotate").app.loop.jobs == jobs[:-1]
    tallies = handheld.do("reboot").app.ui.saves.section("tallies")
    assert tallies == {"duel": [[0, 0], [0, 0], [1, 1], [0, 0], [0, 0]]}
    assert handheld.charts["duel"] == []


@pytest.mark.parametrize("interlude", ["wait 61000; tap left", "reboot; wait 1000"])
def test_a_paused_duel_goes_on_where_it_was(handheld, interlude):
    attack(handheld.start("duel", strength=4).wait(5000), 2, 3).tap("pause")
    cells = bytes(rival(handheld).board.cells)
    handheld.settings["strength"] = 1
    handheld.do(interlude).tap("rotate")
    assert (bytes(rival(handheld).board.cells), handheld.garbage) == (cells, 5)
    assert handheld.app.ui.match.strength == 4
    assert bytes(rival(handheld.wait(2500)).board.cells) != cells


def test_a_rival_that_tops_out_as_the_game_is_paused_has_lost(handheld):
    ui = handheld.start("duel").app.ui
    ui.game.pause()
    ui.match.game.end()
    assert (handheld.wait(2500).screen, handheld.outcome) == ("game_over", "won")
    assert not handheld.can_continue


def test_the_strongest_beats_the_middle_one_with_fours_and_hold():
    result = play_match((3, 5), seed=1)
    assert (result.winner, result.holds) == (1, (False, True)) and result.fours[1] >= 2


def test_a_paused_duel_is_saved_on_a_board_that_forgets_modules(make_handheld):
    handheld = make_handheld(board="pyboard").start("duel").wait(500).tap("pause").do("reboot")
    assert handheld.to_menu().can_continue
