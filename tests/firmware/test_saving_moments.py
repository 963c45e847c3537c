"""When the game writes and erases, and what the player sees and keeps meanwhile."""

import pytest
from PIL import Image

from tests.conftest import ROOT
from tests.support.games import scored


def watch_writes(handheld):
    """Notes the screen, the panel and the erases for each call that may write to flash."""
    store, writes = handheld.app.ui.saves._store._store, []

    def watched(write):
        def watch(payload):
            shown, erases, began = handheld.panel.pixels(), handheld.flash.erases, handheld.now
            assert shown == handheld.canvas_pixels(), "the picture is not on the panel yet"
            assert handheld.circuit.buzzer_hertz() == 0
            worked = write(payload)
            erased = handheld.flash.erases > erases
            writes.append((handheld.screen, erased, has_sign(shown), handheld.now - began))
            return worked

        return watch

    store.save, store.tidy = watched(store.save), watched(store.tidy)
    return writes


def has_sign(pixels):
    with Image.open(ROOT / "tests" / "screens" / "wide" / "power-sign.png") as sign:
        return pixels == bytes(level > 0 for level in sign.convert("L").tobytes())


@pytest.mark.parametrize("board", ["pico", "blackpill", "nucleo-l476rg"])
def test_the_picture_comes_before_the_save(make_handheld, board):
    handheld = make_handheld(board=board).to_menu()
    writes = watch_writes(handheld)
    scored(handheld).tap("pause").wait(3000).tap("rotate").wait(1300).top_out().wait(5000)
    assert [screen for screen, *_ in writes] == ["pause", "game"]
    assert all(erased == signed for _, erased, signed, _ in writes)
    assert not has_sign(handheld.panel.pixels()) and "Traceback" not in handheld.console


def test_an_f411_erases_seldom_behind_the_sign_and_never_at_a_pause_or_an_end(make_handheld):
    handheld = make_handheld(board="nucleo-f411re").to_menu()
    writes = watch_writes(handheld)
    navigator = handheld.app.ui.navigator
    for _ in range(10):
        handheld.start("modern").wait(3000)
        for moves in ("left " * 4, "right " * 4, "") * 2:
            handheld.tap(moves + "hard pause rotate")
            handheld.wait_for(lambda: hasattr(navigator.current, "begin_play"), step_ms=20)
            navigator.current.begin_play()  # with no countdown
            handheld.wait_for(handheld.is_moving, step_ms=20)
        handheld.top_out()
    erasing = [index for index, (_, erased, _, _) in enumerate(writes) if erased]
    assert len(writes) > 45 and erasing
    assert all(b - a > 20 for a, b in zip([-1, *erasing], erasing, strict=False))
    for screen, erased, signed, took_ms in writes:
        assert signed == erased and (screen == "game" if erased else took_ms <= 50)
    assert handheld.do("reboot").charts["modern"]


def test_a_game_that_is_resumed_before_it_was_written_is_written(handheld):
    scored(handheld).set("pause", True).wait(1).set("rotate", True).wait(200)
    assert handheld.screen == "game"
    assert handheld.do("release pause; release rotate; reboot").can_continue


def test_a_tap_while_interrupts_are_held_up_is_not_lost(handheld):
    store, line = scored(handheld).app.ui.saves._store._store, handheld.circuit.wire("right")
    save = store.save

    def save_through_a_tap(payload):
        line.handler(line.handler_argument)  # both edges have passed, and left one interrupt
        return save(payload)

    store.save = save_through_a_tap
    assert handheld.tap("pause").wait(100).app.ui.navigator.current.chosen == 1


def test_a_save_cuts_no_note_short(handheld):
    scored(handheld).tap("pause left left").set("rotate", True)
    writes = handheld.flash.writes
    handheld.wait_for(lambda: handheld.flash.writes > writes)
    assert handheld.wait(10).buzzer_hz == 2637


def test_a_save_that_reads_back_wrong_is_no_save(handheld):
    put = handheld.flash.put
    handheld.flash.put = lambda name, data: put(name, data[:-1] + bytes([data[-1] ^ 1]))
    assert scored(handheld).tap("pause").app.ui.navigator.notice == b"NOT SAVED"
    assert "worn out" in handheld.console


@pytest.mark.parametrize("board", ["pico", "blackpill"])
def test_a_changed_setting_is_saved_after_a_few_quiet_seconds(make_handheld, board):
    handheld = make_handheld(board=board).to_setting("ghost")
    writes = watch_writes(handheld)
    handheld.tap("rotate").wait(2000).tap("right rotate").wait(2000)
    assert not writes
    assert handheld.wait(10_000).screen == "setting" and [each[1] for each in writes] == [False]
    assert (handheld.do("reboot").settings["ghost"], handheld.settings["music"]) == (0, 0)


def test_a_save_that_would_erase_waits_until_the_screen_is_left(make_handheld):
    handheld = make_handheld(board="nucleo-l476rg").to_setting("ghost")
    writes = watch_writes(handheld)
    assert handheld.tap("rotate").wait(10_000) and not writes
    assert handheld.tap("back").wait(3000) and len(writes) == 1


def test_initials_are_saved_while_their_screen_still_shows(handheld):
    scored(handheld).top_out().wait(2700).choose("name").tap("right rotate")
    handheld.set("right", True).wait(3500).set("right", False).wait(3500)
    showing = handheld.app.ui.saves.initials.of_chart("kit")
    assert handheld.screen == "name" and showing[0][0] == "B" and showing[0][1] != "A"
    assert handheld.do("reboot").app.ui.saves.initials.of_chart("kit") == showing


def test_no_quiet_save_stops_a_game_that_has_just_begun(handheld):
    writes = watch_writes(handheld.to_menu())
    assert handheld.tap("rotate left").wait(6000).piece and not writes
