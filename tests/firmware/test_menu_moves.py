"""A move in a menu repaints only what it changes, and leaves the picture of a whole repaint."""

import pytest

MENUS = "menu", "setting", "mode", "buttons", "charts", "clear_chart", "game_over", "pause"


def open_menu(handheld, name, turns):
    handheld.start("modern", "T", turns=turns).tap("pause").wait(100)
    handheld.app.ui.navigator.show(name)
    return handheld.wait(700).app.ui.navigator.current


def assert_moves_match_repaints(handheld, screen):
    paint, repaints = screen.paint, []
    screen.paint = lambda: repaints.append(paint())
    count = screen.choice_count()
    for button in ["right"] * count + ["left"] * count:
        before = bytes(handheld.app.oled.buffer)
        moved = bytes(handheld.tap(button).wait(60).app.oled._sender._shadow)
        assert moved != before and not repaints
        screen.dirty = True
        screen.draw()
        assert moved == handheld.app.oled.buffer, f"{button}, to choice {screen.chosen}"
        repaints.clear()


@pytest.mark.parametrize("turns", [0, 1], ids=["wide", "tall"])
@pytest.mark.parametrize("name", MENUS)
def test_each_move_leaves_what_a_whole_repaint_would(handheld, name, turns):
    assert_moves_match_repaints(handheld, open_menu(handheld, name, turns))


@pytest.mark.parametrize("turns", [0, 1], ids=["wide", "tall"])
def test_so_does_the_menu_with_no_game_to_continue(handheld, turns):
    handheld.start("kit", turns=turns).app.ui.navigator.show("menu")
    assert_moves_match_repaints(handheld, handheld.wait(100).app.ui.navigator.current)


def test_a_list_that_does_not_scroll_repaints_two_rows(handheld):
    screen = open_menu(handheld, "setting", 0)
    painted = []
    screen._value_of = lambda index: painted.append(index) or b""
    handheld.tap("right").wait(60)
    assert painted == [0, 1]


def test_a_notice_stays_over_the_title_that_a_move_repaints(handheld):
    open_menu(handheld, "setting", 0).navigator.notify(b"NOT SAVED")
    notice = handheld.tap("left").wait(60).app.oled.buffer[:128]
    for _ in range(4):  # to FIELD, which has a title of its own
        handheld.tap("right")
    assert handheld.wait(60).app.oled.buffer[:128] == notice
