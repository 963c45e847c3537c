"""Random presses, seeded, must keep the game whole."""

from math import gcd

from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.boards.names import BUTTON_NAMES
from tests.support.games import PIECES, RULE_NAMES
from tests.support.handheld import Handheld

presses = st.lists(
    st.tuples(
        st.sampled_from(BUTTON_NAMES[:3] * 3 + BUTTON_NAMES),
        st.sampled_from((0, 3, 12, 30, 60, 120, 250, 450, 900)),
    ),
    min_size=60,
    max_size=150,
)
CELLS_DIVISOR = gcd(*("".join(piece).count("#") for piece in PIECES))
NEARLY_FULL = "xxxx..xxxx/xxx....xxx/xxx...xxxx/xxxx.xxxxx"


def cell_count(state):
    return sum(len(row) - row.count(".") for row in state["stack"])


def check_step(before, state):
    assert state["screen"] != "crash"
    if (before["screen"], state["screen"], state["status"]) != ("game", "game", "GAME_ON"):
        return
    assert all("." in row for row in state["stack"])
    for column, row in state["piece"]["cells"] if state["piece"] else ():
        assert 0 <= column < len(state["stack"][0]) and row < len(state["stack"])
        assert row < 0 or state["stack"][row][column] == "."
    assert state["score"] >= before["score"] and state["level"] >= before["level"]
    if not before["stack"][0].strip(".") and not state["stack"][0].strip("."):
        cleared = (state["lines"] - before["lines"]) * len(state["stack"][0])
        assert (cell_count(state) - cell_count(before) + cleared) % CELLS_DIVISOR == 0


def check_picture(handheld):
    """The field, drawn step by step, is what drawing it afresh gives, and the panel holds it."""
    screen = handheld.settle().app.ui.current
    if handheld.settings["turns"] == 0 and handheld.panel_on:
        assert handheld.panel.pixels() == handheld.canvas_pixels()
    if handheld.screen == "game" and handheld.app.manager.state.phase == handheld.probe.find(
        "MOVING"
    ):
        drawn = bytes(handheld.app.oled.buffer)
        screen.field.paint_stack()
        screen.field.draw_piece()
        assert bytes(handheld.app.oled.buffer) == drawn


def mash(handheld, presses):
    for index, (button, wait_ms) in enumerate(presses):
        before = handheld.probe.state()
        handheld.set(button, not handheld.circuit.is_pressed(button)).wait(wait_ms).settle()
        check_step(before, handheld.probe.state())
        if index % 10 == 0:
            check_picture(handheld)
    assert handheld.app.kernel.fullest < 32
    assert handheld.console == ""


def test_two_locks_in_one_turn_of_the_loop_are_both_drawn(handheld):
    handheld.start("kit", "OTI")
    for _ in range(2):
        handheld.app.loop.sources[0].report(BUTTON_NAMES.index("hard"), True)
    assert len(handheld.tap("left").pile) == 4
    check_picture(handheld)


@settings(max_examples=30)
@given(st.sampled_from(RULE_NAMES), st.integers(0, 1000), st.integers(0, 1), presses)
def test_in_a_game(rules, seed, turns, presses):
    mash(Handheld(seed=seed).start(rules, stack=NEARLY_FULL, turns=turns), presses)


@settings(max_examples=12)
@given(st.integers(5, 16), st.integers(8, 30), st.integers(0, 1), presses)
def test_on_any_custom_field(width, height, turns, presses):
    mash(Handheld(seed=1).start("custom", width=width, height=height, turns=turns), presses)


@settings(max_examples=12)
@given(presses)
def test_from_power_on(presses):
    mash(Handheld(seed=1), presses)


@settings(max_examples=5)
@given(st.integers(100, 5000), presses)
def test_a_tick_wrap_in_mid_game_changes_nothing(wrap_ms, presses):
    endings = []
    for first_tick_ms in (0, 2**30 - wrap_ms):
        handheld = Handheld(seed=1)
        handheld.simulator.first_tick_ms = first_tick_ms
        mash(handheld.do("reboot").start("ultra"), presses)
        endings.append((handheld.probe.state(), handheld.panel.pixels()))
    assert endings[0] == endings[1]
