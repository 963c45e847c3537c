"""What play shows: the tiles, the sign of an armed gesture, and the hint on how to hold."""

import pytest

from host_sim.front_ends.picture import panel_mask

VIEWS = pytest.mark.parametrize("turns", [0, 1], ids=["wide", "tall"])


def shown(handheld, x=0, y=0, width=128, height=128):
    picture = panel_mask(handheld.wait(40).simulator, turned=True).convert("1")
    return picture.crop((x, y, x + width, y + height))


def tile(handheld, column, row):
    field = handheld.app.ui.current.field
    x, y = field.x + column * field.cell, field.y + row * field.cell
    return tuple(map(bool, shown(handheld, x, y, field.cell, field.cell).convert("L").tobytes()))


def still_game(handheld, rules, **settings):
    handheld.start(rules, "OT", "S.Z.......", **settings)
    handheld.app.ui.navigator.cancel(handheld.probe.find("TT_GAME_TIME_TICK"))
    return handheld


@VIEWS
def test_piece_stack_ghost_and_hole_each_light_a_different_share_of_a_cell(handheld, turns):
    still_game(handheld, "kit", turns=turns)
    piece, stack, ghost, hole = (
        sum(tile(handheld, *at)) for at in ((4, 0), (0, 19), (4, 19), (1, 19))
    )
    assert piece > stack > ghost > hole == 0
    assert piece >= 9 and ghost >= 4


@VIEWS
def test_plain_tiles_fill_their_cells_so_that_only_holes_are_dark(handheld, turns):
    still_game(handheld, "kit", turns=turns, tiles=1)
    assert [set(tile(handheld, column, 19)) for column in range(3)] == [{True}, {False}, {True}]


@pytest.mark.parametrize(
    "turns, width, height", [(0, 16, 30), (0, 10, 20), (0, 10, 15), (1, 10, 20), (1, 8, 16)]
)
def test_a_move_sends_every_pixel_that_it_changes_at_each_cell_size(handheld, turns, width, height):
    handheld.start("custom", "L", turns=turns, width=width, height=height).wait(50)
    for button in ("left", "rotate", "right", "soft", "rotate", "right"):
        handheld.set(button, True).wait(20).set(button, False).wait(20)
        assert handheld.app.oled.buffer == handheld.app.oled._sender._shadow


@VIEWS
def test_the_sign_appears_when_hold_is_armed_beside_the_field_and_counts_to_pause(handheld, turns):
    field = still_game(handheld, "modern", turns=turns).app.ui.current.field
    field_box = (field.x - 2, field.y - 2, field.width + 4, field.height + 4)
    sign_box = handheld.app.ui.current.hud.banner_box
    before, field_before = shown(handheld, *sign_box), shown(handheld, *field_box)
    pictures = [shown(handheld.set("rotate", True).wait(250), *sign_box)]
    pictures += [shown(handheld.wait(60), *sign_box) for _ in range(4)]
    during = shown(handheld, *field_box)
    assert pictures[0] == before and len({picture.tobytes() for picture in pictures}) == 5
    assert during == field_before


@pytest.mark.parametrize("rules, first", [("kit", ""), ("modern", "hold")])
def test_the_sign_offers_no_hold_where_there_is_none_and_then_goes(handheld, rules, first):
    before = shown(still_game(handheld, rules).tap(first), 0, 0, 46, 64)
    assert shown(handheld.set("rotate", True).wait(400), 0, 0, 46, 64) != before
    assert shown(handheld, 0, 19, 46, 12).getbbox() is None
    assert shown(handheld.set("rotate", False).wait(50), 0, 0, 46, 64) == before


@VIEWS
def test_the_hold_gesture_is_named_until_it_has_been_used_once(handheld, turns):
    box = (55, 50, 9, 56) if turns else (0, 53, 44, 8)
    assert shown(still_game(handheld, "modern", turns=turns), *box).getbbox()
    handheld.set("rotate", True).wait(500).set("rotate", False).wait(50).tap("pause").do("reboot")
    assert shown(still_game(handheld, "modern"), *box).getbbox() is None


def test_a_press_made_while_a_piece_locks_moves_the_next_before_that_is_sent(handheld):
    field = still_game(handheld, "kit").app.ui.current.field
    draw_piece, columns = field.draw_piece, set()
    field.draw_piece = lambda: draw_piece() or columns.add(handheld.column)
    block = handheld.app.manager.block
    block.lock = lambda: type(block).lock(block) or handheld.circuit.set_button("left", True)
    handheld.set("hard", True).wait(30)
    assert columns == {2}


@VIEWS
@pytest.mark.parametrize("rules", ["modern", "duel"])
def test_a_banner_leaves_the_held_piece_and_the_next_in_sight(handheld, rules, turns):
    handheld.start(rules, "TI", "x......... " + "xxxx.xxxxx " * 4, turns=turns).tap("hold ccw")
    hud = handheld.app.ui.current.hud
    calm = shown(handheld, *hud.banner_box)
    during = shown(handheld.tap("hard").wait(400))
    assert handheld.lines == 4 and shown(handheld, *hud.banner_box) != calm
    after = shown(handheld.wait(1100))
    assert len(hud.previews()) == 4
    for x, y, cell, _ in hud.previews():
        box = (x, y, x + 4 * cell, y + 2 * cell)
        assert during.crop(box) == after.crop(box) and during.crop(box).getbbox()


def test_a_new_player_is_told_of_the_tall_view_once(handheld):
    def box():
        return shown(handheld, *handheld.app.ui.current.hud.banner_box)

    handheld.to_menu().tap("rotate").wait(3100)
    tip = box()
    assert handheld.wait(7000).piece and box() == tip
    handheld.wait(1000)
    plain = box()
    assert plain != tip
    handheld.tap("pause").do("reboot").to_menu().tap("right rotate")
    assert handheld.screen == "game" and box() == plain


def test_the_first_card_shows_hold_only_under_rules_that_have_it(make_handheld):
    for rules in ("kit", "modern"):
        handheld = make_handheld().to_menu()
        handheld.settings["rules"] = rules
        first = shown(handheld.tap("rotate").wait(50))
        in_pause = shown(handheld.wait(4500).tap("pause right rotate").wait(50))
        assert handheld.screen == "controls" and first == in_pause
