"""Left and right together: drops are told from rolls, whatever the hands."""

import random

import pytest

from tests.support.fingers import play, times_of

LEDGE = "xxxxx..... " * 16  # an O that starts on it falls off one column to the right


def outcome(handheld, chance, gap, overlap, is_roll=False, bounce_ms=5):
    """Play two presses at any moment of a tick, in the open or at a wall. Say what they did."""
    first, second = chance.sample(("left", "right"), 2)
    handheld.start(chance.choice(("kit", "modern")), "OT", silent=1, ghost=0).signals()
    column = chance.choice((4, 4, 0, 8))
    handheld.app.manager.block.origin += column - 4
    ends = [gap + overlap, gap + overlap + chance.randint(0, 60)]
    if not is_roll:
        chance.shuffle(ends)
    presses = [(first, 0, ends[0]), (second, gap, ends[1])]
    play(handheld.wait(chance.randrange(500)), presses, chance, bounce_ms)
    if handheld.pile:
        in_place = handheld.pile[0].index("O") == column and handheld.column == 3
        return "hard" if in_place else "hard, astray"
    if times_of(handheld, "BLOCK_SOFT_DROP"):
        return "soft" if handheld.column == column else "soft, astray"
    return "nothing" if times_of(handheld, "BLOCK_UNDO_MOVE") else "roll"


@pytest.mark.parametrize(
    "meant, gaps, overlaps",
    [("hard", (0, 100), (50, 180)), ("soft", (0, 100), (215, 400)), ("roll", (40, 150), (0, 30))],
)
def test_a_hundred_loose_gestures_all_do_what_was_meant(handheld, meant, gaps, overlaps):
    chance = random.Random(meant)
    timings = [(gap, overlap) for gap in gaps for overlap in overlaps] * 3
    timings += [(chance.randint(*gaps), chance.randint(*overlaps)) for _ in range(88)]
    done = {outcome(handheld, chance, *timing, is_roll=meant == "roll") for timing in timings}
    assert done == {meant}


def test_a_loose_soft_drop_comes_straight_down(handheld):
    handheld.start("kit", "TT")
    handheld.do("press left; wait 55; press right; wait 600; release left; release right; wait 30")
    assert (handheld.column, handheld.row, handheld.pile) == (3, 12, [])


def test_the_second_press_of_a_roll_moves_at_once_and_repeats_on_time(handheld):
    play(handheld.start("kit", "O"), [("left", 0, 85), ("right", 60, 300)])
    (left,) = times_of(handheld, "BLOCK_MOVE_LEFT")
    moves = [time - left for time in times_of(handheld, "BLOCK_MOVE_RIGHT")]
    assert moves == pytest.approx([60, 230, 280], abs=2)


def test_repeats_before_the_second_press_are_undone_too(handheld):
    handheld.start("kit", "OT", repeat_delay_ms=60, repeat_ms=20)
    play(handheld, [("left", 0, 200), ("right", 110, 200)])
    assert len(times_of(handheld, "BLOCK_MOVE_LEFT")) == 4
    assert handheld.pile == ["....OO...."] * 2


def test_a_chord_straight_after_a_roll_keeps_the_first_move_of_the_roll(handheld):
    play(handheld.start("kit", "OT"), [("left", 0, 70), ("right", 50, 240), ("left", 140, 240)])
    assert handheld.pile == ["...OO....."] * 2


def test_a_piece_that_falls_off_a_ledge_inside_a_chord_is_put_back(handheld):
    handheld.start("kit", "OT", LEDGE).wait(1460)
    play(handheld, [("right", 0, 180), ("left", 80, 180)])
    assert handheld.pile[:3] == ["....OO....", "....OO....", "xxxxx....."]


@pytest.mark.parametrize("before_lock_ms", [30, 90, 150], ids=["gap", "undecided", "chord"])
def test_a_lock_inside_a_loose_chord_leaves_the_next_piece_alone(handheld, before_lock_ms):
    handheld.start("kit", "OT", "xxxxxxxxx. " * 14).wait(2500 - before_lock_ms)
    play(handheld, [("left", 0, 220), ("right", 70, 220)])
    assert (len(handheld.pile), handheld.piece["kind"], handheld.column) == (16, "T", 3)


def test_a_loose_chord_during_a_clear_neither_moves_nor_drops_the_next_piece(handheld):
    handheld.start("kit", "IO", "xxx....xxx").tap("hard")
    play(handheld, [("left", 0, 140), ("right", 60, 140)]).wait(100)
    assert (handheld.column, handheld.pile) == (4, [])


def test_a_soft_drop_that_ends_during_a_stall_is_no_hard_drop(handheld):
    handheld.start("kit", "O").set("left", True).set("right", True).wait(150).settle()
    handheld.circuit.clock.now_us += 100_000
    assert handheld.set("left", False).set("right", False).wait(50).pile == []


@pytest.mark.parametrize(
    "chord, short, long",
    [(0, "hard", "soft"), (1, "hard", "hard"), (2, "soft", "soft"), (3, "roll", "roll")],
    ids=["both", "hard only", "soft only", "nothing"],
)
def test_the_player_chooses_what_a_chord_does(handheld, chord, short, long):
    chance = random.Random(chord)
    handheld.settings["chord"] = chord
    for gap in (0, 80):
        assert [outcome(handheld, chance, gap, overlap) for overlap in (90, 400)] == [short, long]


def test_a_quick_change_of_sides_during_a_stall_is_no_chord(handheld):
    handheld.start("kit", "O").set("left", True).wait(20).settle()
    handheld.set("left", False).set("right", True).circuit.clock.now_us += 15_000
    assert handheld.wait(60).set("right", False).wait(50).pile == []


@pytest.mark.parametrize("gap, pile", [(45, 2), (70, 0)])
def test_a_recording_by_release_1_0_has_its_chords_judged_by_the_gap_alone(handheld, gap, pile):
    handheld.app.ui.released_menus = True
    presses = [("left", 0, 65 if pile else 160), ("right", gap, 160)]
    assert len(play(handheld.start("kit", "O"), presses).pile) == pile
