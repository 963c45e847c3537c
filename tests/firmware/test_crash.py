"""An exception that nothing expects."""

import pytest

from tests.support.games import scored


def run_out_of_memory(*arguments):
    raise MemoryError


def break_the_game(handheld, text="boom"):
    def fail(step):
        raise ZeroDivisionError(text)

    handheld.app.manager.block.shift = fail
    return handheld.tap("left")


def test_a_crash_is_silent_keeps_the_score_and_restarts_on_a_press(handheld):
    break_the_game(scored(handheld))
    assert handheld.screen == "crash" and handheld.circuit.buzzer_pin_is_low()
    assert b"ZeroDivisionError: boom" in handheld.flash.get("crash.txt")
    assert "ZeroDivisionError" in handheld.console
    assert handheld.wait(30_000).screen == "crash"
    assert handheld.tap("right").to_menu().charts["kit"] == [10]
    assert handheld.start().tap("left").piece


def test_a_crash_on_the_way_into_pause_keeps_the_score(handheld):
    scored(handheld).app.ui.screen_named = run_out_of_memory
    assert handheld.tap("pause").screen == "crash"
    assert handheld.wait(600).tap("right").to_menu().charts["kit"] == [10]


@pytest.mark.parametrize("owner, method", [("current", "paint"), ("sound", "stop_music")])
def test_a_crash_as_the_game_ends_keeps_the_score_once(handheld, owner, method):
    setattr(getattr(scored(handheld).app.ui, owner), method, run_out_of_memory)
    handheld.wait_for(lambda: handheld.tap("hard").screen == "crash")
    assert handheld.wait(600).tap("right").to_menu().charts["kit"] == [10]


def test_one_bounded_traceback_stays_and_the_same_one_is_not_written_twice(handheld):
    writes = []
    for text in ("first", "x" * 5000 + "second", "x" * 5000 + "second"):
        break_the_game(handheld.start(), text).wait(600).tap("right").to_menu()
        writes.append(handheld.flash.writes)
    log = handheld.flash.get("crash.txt")
    assert len(log) <= 512 and b"second" in log and b"first" not in log
    assert writes[0] < writes[1] == writes[2]


def test_a_fault_at_every_start_is_no_reset_loop_and_ctrl_c_gets_in(handheld):
    def spoil():
        handheld.simulator.loader.load("firmware.app").Manager = None

    handheld.simulator.before_boot.append(spoil)
    handheld.do("press left; reboot; wait 10000")
    assert handheld.console.count("Traceback") == 1
    assert handheld.tap("right").wait(5000).console.count("Traceback") == 2
    with pytest.raises(KeyboardInterrupt):
        handheld.interrupt()


def test_a_crash_on_a_full_flash_still_shows_its_screen(handheld):
    handheld.flash.full = True
    assert break_the_game(scored(handheld)).screen == "crash"
    assert handheld.wait(600).tap("right").to_menu().screen == "menu"


def test_a_crash_in_the_demo_ranks_nothing(handheld):
    handheld.to_standby().wait(20_000)
    assert handheld.score
    handheld.app.manager.block.shift = None
    handheld.wait_for(lambda: handheld.screen == "crash", step_ms=100)
    assert handheld.wait(600).tap("right").to_menu().charts["kit"] == []
