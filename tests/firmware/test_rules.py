"""Points, levels, pace, dealing and endings of every rule set."""

import pytest

from host_sim.simulator import load_firmware
from tests.support.games import PIECES
from tests.support.handheld import rows

RULES = {rules.name: rules for rules in load_firmware("firmware.game.rules").RULE_SETS}
Dealer = load_firmware("firmware.game.dealer").Dealer
CLASSIC = ("kit", "custom", "brick", "pivot")
KINDS = range(1, len(PIECES) + 1)


def drop_upright_i_at_the_left(handheld):
    return handheld.tap("soft soft rotate" + " left" * 5 + " hard").wait(300)


@pytest.mark.parametrize("lines", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "rules, points",
    [
        ("kit", (10, 40, 90, 160)),
        ("custom", (100, 250, 500, 1000)),
        ("brick", (100, 300, 700, 1500)),
        ("pivot", (10, 30, 60, 100)),
    ],
)
def test_points_for_lines(handheld, rules, points, lines):
    drop_upright_i_at_the_left(handheld.start(rules, "I", ".xxxxxxxxx " * lines))
    assert (handheld.score, handheld.lines) == (points[lines - 1], lines)


def test_rows_with_a_gap_between_them_all_clear(handheld):
    handheld.start("kit", "I", """
        ...x......
        .xxxxxxxxx
        .xx.xxxxxx
        .xxxxxxxxx
        .xxxxxxxxx
    """)  # fmt: skip
    drop_upright_i_at_the_left(handheld)
    assert handheld.stack == [".........."] * 18 + rows("...x...... Ixx.xxxxxx")
    assert (handheld.lines, handheld.score) == (3, 90)


def test_kit_pays_by_the_level_before_the_clear_and_then_speeds_up(handheld):
    state = handheld.start("kit", "I", ".xxxxxxxxx " * 2).app.manager.state
    state.lines = 19
    state.update_level()
    drop_upright_i_at_the_left(handheld).trace.clear()
    assert (handheld.score, handheld.level) == (80, 3)
    handheld.wait(1000)
    first, second, *_ = (int(words[0]) for words in handheld.trace if "TICK" in words[2])
    assert second - first == round(500 * 0.85**2)


@pytest.mark.parametrize(
    "rules, level",
    [
        ("kit", lambda score, lines: 1 + lines // 10),
        ("custom", lambda score, lines: 1 + score // 1000),
        ("brick", lambda score, lines: min(1 + score // 600, 10)),
        ("pivot", lambda score, lines: max((score + 99) // 100, 1)),
        ("modern", lambda score, lines: 1 + lines // 10),
        ("sprint", lambda score, lines: 1),
        ("ultra", lambda score, lines: 1),
    ],
)
def test_levels(rules, level):
    for score in range(0, 9000, 10):
        assert RULES[rules].level_at(score, score // 37) == level(score, score // 37)


@pytest.mark.parametrize("rules", CLASSIC)
def test_classic_pace(rules):
    for level in range(1, 40):
        for speed in range(1, 6):
            expected = max(500_000 * 0.85 ** (level - 1 + 2 * (speed - 1)), 50_000)
            assert RULES[rules].row_us(level, speed) == pytest.approx(expected, abs=10)


def test_modern_pace():
    for level in range(1, 21):
        expected = 1e6 * (0.8 - 0.007 * (level - 1)) ** (level - 1)
        assert RULES["modern"].row_us(level, 1) == pytest.approx(expected, abs=5)


def test_the_speed_setting_sets_the_tick(handheld):
    handheld.start(speed=3).wait(261 * 4 + 20)
    assert handheld.row == 4


@pytest.mark.parametrize("rules", CLASSIC)
def test_classic_pieces_appear_inside_at_the_top_and_drops_earn_nothing(handheld, rules):
    handheld.start(rules, "IOTSZJL")
    for _ in range(7):
        assert handheld.row == 0
        handheld.tap("soft hard")
    assert handheld.score == 0


def test_a_bag_holds_each_piece_once():
    for seed in range(50):
        dealer = Dealer(seed, True)
        for _ in range(10):
            assert sorted(dealer.deal() for _ in KINDS) == list(KINDS)


def test_uniform_dealing_is_even_and_has_no_memory():
    dealer = Dealer(5, False)
    kinds = [dealer.deal() for _ in range(1000 * len(KINDS) ** 2)]
    pairs = list(zip(kinds, kinds[1:], strict=False))
    assert all(850 < pairs.count((a, b)) < 1150 for a in KINDS for b in KINDS)


def test_without_a_seed_the_moment_of_the_press_decides(make_handheld):
    games = set()
    for delay in range(6):
        handheld = make_handheld(seed=None).to_menu().wait(delay).tap("rotate")
        games.add(tuple(handheld.app.manager.block.dealer.upcoming))
    assert len(games) >= 4


@pytest.mark.parametrize(
    "rules, status",
    [("kit", "GAME_ON"), ("pivot", "GAME_ON"), ("custom", "GAME_OVER"), ("brick", "GAME_OVER")],
)
def test_a_cell_in_the_top_row(handheld, rules, status):
    handheld.start(rules, "OO", "xx........ " * 18).tap("left left left left hard")
    assert handheld.status == status


def test_the_top_row_is_judged_after_clearing(handheld):
    handheld.start("brick", "OI", "xxxx..xxxx " + "....xx.... " * 18).tap("hard").wait(300)
    assert (handheld.status, handheld.lines) == ("GAME_ON", 1)


def test_a_new_piece_that_does_not_fit_ends_the_game(handheld):
    handheld.start("kit", "OO", "....xx.... " * 18).tap("hard")
    assert handheld.status == "GAME_OVER"


def test_a_move_after_the_failed_fall_cannot_lock_the_piece_in_mid_air(handheld):
    handheld.start("kit", "OO", "....x..... " * 18)
    find, kernel = handheld.probe.find, handheld.app.kernel
    kernel.post(find("TASK_BLOCK"), find("TT_GAME_BLOCK_MOVE_DOWN"))
    kernel.post(find("TASK_BLOCK"), find("TT_GAME_BLOCK_MOVE_RIGHT"))
    landed = []
    kernel.trace = lambda *_: landed.append(handheld.stack[1])
    kernel.run()
    assert set(landed) == {"..........", "....OO...."}


@pytest.mark.parametrize("width, height, cell", [(5, 8, 6), (16, 30, 2), (16, 8, 3), (5, 30, 2)])
def test_custom_fields(handheld, width, height, cell):
    handheld.start("custom", "I", width=width, height=height).tap("right " * 9 + "hard")
    assert handheld.stack == ["." * width] * (height - 1) + ["." * (width - 4) + "IIII"]
    assert handheld.app.ui.current.field.cell == cell
