"""Versus, on two whole boards. test_link.py has the protocol."""

from unittest.mock import Mock

import pytest

from host_sim.hardware.cable import link_lines
from tests.support.linked_boards import LinkedBoards

FOUR_LINES = "x......... " + "xxxx.xxxxx " * 3 + "xxxx.xxxxx"


@pytest.fixture
def make_boards():
    made = []
    yield lambda **options: made.append(LinkedBoards(**options)) or made[-1]
    for boards in made:
        boards.clock.close()
        assert "Traceback" not in "".join(boards.console)


@pytest.fixture
def boards(make_boards):
    return make_boards()


def tally(player):
    return player.probe.app().ui.saves.section("tallies").get("versus")


@pytest.mark.parametrize("faults", [0, 0.1])
def test_a_whole_match_and_a_rematch(make_boards, faults):
    boards = make_boards(faults=faults)
    one, two = boards.players
    assert boards.one.start("I", FOUR_LINES).boards.wait(1000).each("screen") == ["link", "menu"]
    assert one.news == "NO RIVAL YET"
    two.start("I").boards.wait(2000)
    assert boards.each("status") == ["GAME_ON"] * 2 and one.next == two.next

    assert one.tap("ccw hard").boards.wait(500).each("garbage") == [0, 4]
    holes = {row.index(".") for row in two.tap("hard").stack[-4:]}
    assert len(holes) == 1 and two.garbage == 0

    two.top_out().boards.wait(2700)
    assert boards.each("outcome") == ["won", "lost"] and boards.each("screen") == ["game_over"] * 2
    assert (tally(one), tally(two)) == ([[1, 0]], [[0, 1]])
    assert one.tap("rotate").boards.wait(400).each("screen") == ["link", "game_over"]
    assert two.news == "RIVAL IS READY"
    two.tap("rotate").boards.wait(2000)
    assert boards.each("outcome") == [None, None] and boards.each("status") == ["GAME_ON"] * 2
    assert one.piece["kind"] + one.next == two.piece["kind"] + two.next


def test_either_pauses_both_and_either_resumes_both(boards):
    before = boards.playing().each("piece")
    assert boards.one.tap("pause").boards.wait(1000).each("screen") == ["pause"] * 2
    assert boards.each("piece") == before and boards.each("can_continue") == [False] * 2
    boards.one.tap("right rotate")  # it is reading the controls
    assert boards.two.tap("rotate").boards.wait(100).each("screen") == ["game"] * 2
    assert boards.wait(2300).each("piece") != before


def test_a_pulled_wire_pauses_both_within_a_second_and_play_goes_on_when_it_is_back(boards):
    assert boards.playing().plug(False).wait(900).each("screen") == ["pause"] * 2
    assert boards.each("news") == ["NO CONTACT"] * 2
    assert boards.wait(700).one.tap("rotate").screen == "pause"
    assert boards.plug(True).wait(200).each("screen") == ["game"] * 2


def test_both_topping_out_while_the_wire_is_out_is_a_draw(boards):
    for player in boards.playing().plug(False).players:
        player.probe.app().ui.game.end()
    assert boards.wait(2200).each("outcome") == [None, None]
    assert boards.plug(True).wait(200).each("outcome") == ["draw"] * 2
    assert [tally(player) for player in boards.players] == [None, None]


def test_giving_up_loses_and_one_can_leave_with_no_rival(boards):
    boards.playing().one.tap("pause left rotate").boards.wait(300)
    assert boards.each("outcome") == ["lost", "won"] and boards.each("screen") == ["game_over"] * 2
    boards.wait(700).one.tap("left rotate").boards.wait(1200)
    assert (boards.one.screen, boards.two.news) == ("menu", "RIVAL LEFT")
    assert boards.one.probe.app().loop.sources[1:] == []
    assert boards.two.tap("rotate").screen == "link"
    assert boards.two.tap("rotate").screen == "menu"


def test_a_rival_that_reboots_is_named_and_can_be_played_again(boards):
    boards.playing().two.simulator.clock.cut_power()
    assert boards.wait(1100).one.news == "NO CONTACT"
    boards.two.start().boards.wait(300)
    assert (boards.one.screen, boards.one.news) == ("game_over", "RIVAL RESTARTED")
    assert boards.each("outcome") == [None, None]
    assert boards.wait(700).one.tap("rotate").boards.wait(1700).each("status") == ["GAME_ON"] * 2


def test_a_wire_back_to_the_same_board_is_no_rival(boards):
    tx, rx = link_lines(boards.plug(False).one.simulator)
    tx.connect(rx)
    assert (boards.one.start().boards.wait(2000).one.screen, boards.one.news) == (
        "link",
        "I HEAR MYSELF",
    )


def test_waiting_for_a_rival_spares_the_paused_game(boards):
    boards.one.probe.start("kit")
    boards.one.tap("pause").start().tap("rotate")
    assert (boards.one.screen, boards.one.can_continue) == ("menu", True)


def test_presses_that_were_meant_for_the_piece_do_nothing_when_the_rival_pauses(boards):
    boards.playing().one.tap("pause")
    assert boards.two.tap("pause rotate left rotate").boards.each("screen") == ["pause"] * 2
    assert boards.wait(500).two.tap("pause").boards.each("screen") == ["game"] * 2


def test_a_rival_that_leaves_and_comes_back_is_ready_and_is_played_again(boards):
    boards.playing().one.tap("pause left rotate").boards.wait(700)
    assert boards.one.tap("back").start().boards.wait(200).two.news == "RIVAL IS READY"
    assert boards.one.tap("back").boards.wait(900).two.news == "RIVAL LEFT"
    boards.one.start().boards.wait(200).two.tap("rotate")
    assert boards.wait(1500).each("status") == ["GAME_ON"] * 2


@pytest.mark.parametrize("pair", [("pyboard", "esp32"), ("esp32-c3", "nucleo-l476rg")])
def test_boards_of_different_ports_play_each_other(make_boards, pair):
    boards = make_boards(boards=pair).playing()
    assert boards.two.tap("pause").boards.each("screen") == ["pause"] * 2
    boards.two.tap("pause").boards.wait(1300)
    assert boards.one.top_out().boards.wait(200).each("outcome") == ["lost", "won"]


def test_a_round_can_end_during_the_countdown(boards):
    boards.playing().one.tap("pause left").boards.wait(800)
    boards.plug(False).two.tap("rotate").boards.one.tap("rotate")  # one resumes, and one gives up
    assert boards.each("screen") == ["game_over", "game"]
    assert boards.plug(True).wait(2300).each("outcome") == ["lost", "won"]
    assert boards.each("screen") == ["game_over"] * 2


def test_after_a_crash_on_one_side_the_two_can_play_again(boards):
    boards.playing().two.probe.app().ui.match.link.frames.poll = None
    assert boards.wait(1000).each("screen") == ["pause", "crash"]
    boards.console.clear()
    boards.wait(1000).two.tap("rotate").boards.wait(1200).two.start()
    assert boards.wait(700).one.news == "RIVAL RESTARTED"
    assert boards.one.tap("rotate").boards.wait(1500).each("status") == ["GAME_ON"] * 2


def test_a_link_that_is_still_closing_is_closed_before_a_duel_goes_on(handheld):
    handheld.start("duel").tap("pause").do("reboot").to_mode().choose("versus").wait(100)
    port = handheld.app.ui.match._port
    port.deinit = Mock(wraps=port.deinit)
    assert handheld.tap("rotate rotate").wait(100).screen == "game"
    port.deinit.assert_called_once()
    link_task = handheld.probe.find("TASK_LINK")
    assert link_task not in [task for task, *_ in handheld.app.timers.list_timers()]
    assert handheld.app.loop.sources[1:] == []
    assert handheld.wait(2000).tap("hard").pile
