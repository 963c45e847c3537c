"""The built firmware on real MicroPython, the Unix port."""

import json
import random

import pytest

from host_sim.hardware.boards import board_named
from host_sim.scripting.script import parse_script
from tests.support.games import RULE_NAMES
from tests.support.handheld import SETTING_ROWS
from tests.support.portable.replay import replay
from tests.support.programs import firmware_source
from tests.support.save_files import sealed
from tools.bench.report import SMALL_BOARD_KIB, SOAK_KIB, heap_kib_for
from tools.building.build import linked_build, make_build, possible_builds
from tools.building.layout import OPTIONAL_PARTS
from tools.unix_port import call


def taps(buttons):
    return "".join(f"tap {button};" for button in buttons.split())


def to_row(start, row):
    steps = (SETTING_ROWS.index(row) - SETTING_ROWS.index(start)) % len(SETTING_ROWS)
    return taps("right " * steps + "rotate")


ALL_SCREENS = (
    f"wait 1000; {taps('right rotate')} {to_row('silent', 'field')} {taps('left rotate rotate')}"
    f"{to_row('field', 'view')} {to_row('view', 'help')} {taps('right right')}"
    f"{to_row('help', 'back')} wait 2500; {taps('right right rotate left rotate rotate rotate')}"
    f"{taps('right right right rotate')} wait 5000; {taps('left rotate')} wait 3200; wait 1000;"
    f"tap pause; wait 2500; {taps('right rotate left')}"
    f"{taps('right right right right rotate left rotate left rotate')}"
    f"{taps('left rotate left left left left rotate left rotate right rotate right rotate')}"
    f"{taps('right right right right')}"
    f"{taps('rotate right rotate')} wait 1100; {taps('hard ' * 14)} wait 2700;"
    f"{taps('left rotate left rotate rotate rotate left left rotate')}"
)


def whole_game(rules):
    chance = random.Random(rules)
    buttons = ("left", "left", "right", "right", "rotate", "ccw", "soft", "hold", "hard")
    play = "".join(f"tap {chance.choice(buttons)};" for _ in range(50))
    stack = "xxx....xxx/xxx....xxx" + "/xxxxxxxxx." * (rules == "dig")  # or it would be over
    return (
        f"pieces II; stack {stack}; start {rules}; tap hard; wait 250; tap hard;"
        f"wait 1500; {play} tap pause; reboot; wait 1000; tap rotate; wait 1200;"
        + "tap hard;" * 25
        + "wait 2000; reboot"
    )


def check_same_on_both(micropython, files, script, *options):
    steps = parse_script(script.replace(";", "\nstate\n") + "\nstate")
    if options:  # an STM32's log takes its time by the order of JSON's keys, which varies
        expected = call(
            micropython, firmware_source(), "tests.support.portable.replay.replay", steps, *options
        )
    else:
        expected = json.loads(json.dumps(replay(steps)))
    assert (
        call(micropython, files, "tests.support.portable.replay.replay", steps, *options)
        == expected
    )
    return [state for state, _ in expected]


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_a_whole_game_has_the_same_frames_and_states(micropython, built, rules):
    states = check_same_on_both(micropython, built, whole_game(rules))
    assert {"pause", "game_over"} < {state["screen"] for state in states}
    assert max(state["lines"] for state in states) >= 2


def with_every_part(packed):
    """With every board's profile too."""
    return next(b for b in possible_builds() if b.linked and b.packed == packed).files


@pytest.mark.parametrize(
    "make_files, options",
    [
        (lambda: make_build().files, ()),
        (lambda: with_every_part(packed=False), ("pyboard",)),
        (firmware_source, ()),
        (lambda: with_every_part(packed=True), ("blackpill", (1, 25))),
    ],
    ids=["plain", "linked", "source", "packed"],
)
def test_every_screen_looks_the_same(micropython, make_files, options):
    states = check_same_on_both(micropython, make_files(), ALL_SCREENS, *options)
    assert {state["screen"] for state in states} == {
        "menu", "setting", "help", "field_size", "charts", "clear_chart", "standby", "game",
        "pause", "controls", "mode", "buttons", "dial", "game_over", "name",
    }  # fmt: skip


def test_the_smallest_build_plays_without_its_optional_parts(micropython):
    build = linked_build(board_named("nucleo-f411re"))
    script = f"wait 1000; {taps('left rotate')}"
    script += "wait 900; state; wait 900; state; tap left;"
    up_to_bright = "left " * (len(SETTING_ROWS) - SETTING_ROWS.index("bright") - 1)  # with no Help
    script += taps(f"right rotate {up_to_bright} rotate") + "state; start kit; wait 12000;"
    steps = parse_script(
        (script + "state;" + "tap hard;" * 20 + "wait 2000; state").replace(";", "\n")
    )
    seen = call(
        micropython,
        build.files,
        "tests.support.portable.replay.replay",
        steps,
        "nucleo-f411re",
        (1, 22),
    )
    (rain, first), (_, second), (setting, _), (game, _), (over, _) = seen
    assert (rain["screen"], rain["status"]) == ("standby", "GAME_OFF") and first != second
    assert setting["settings"]["brightness"] == 5
    assert (game["buzzer_hz"], over["screen"]) == (0, "game_over")


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("rules", RULE_NAMES)
def test_play_goes_on_with_the_heap_locked(micropython, built, rules, turns):
    result = call(micropython, built, "tools.bench.on_unix.allocation", False, rules, turns, True)
    assert result["allocated"] == 0 and result["on"] and result["lines"] >= 2


def test_a_round_of_versus_goes_on_with_the_heap_locked(micropython, built):
    tall = sealed({"settings": {"turns": 1}}, 0).hex()
    ready = "pieces O; stack x........./xxxx..xxxx/xxxx..xxxx; start versus;"
    opening = f"board 2; saves {tall}; {ready} board 1; {ready} wait 1600"
    play = taps("left rotate hard right right ccw soft hold hard")
    locked = (
        f"tap hard; wait 400; board 2; state; tap left; tap hard; {play}"
        f"wire off; wait 300; wire on; board 1; {play} wait 2000; state; board 2; state"
    )
    steps = [parse_script(script.replace(";", "\n")) for script in (opening, locked)]
    attacked, one, two = call(
        micropython, built, "tests.support.portable.locked_match.play", *steps
    )
    assert attacked["garbage"] > 0 and two["stack"][-1].count("x") == 9
    assert (one["lines"], one["status"], two["status"]) == (2, "GAME_ON", "GAME_ON")


def test_the_demo_player_clears_lines(micropython, built):
    assert call(micropython, built, "tools.bench.on_unix.demo_lines", False, 1, 50) == 50


@pytest.mark.parametrize(
    "board, heap_kib, live_kib", [("blackpill", 124, 103), ("pyboard", SMALL_BOARD_KIB, 112)]
)
def test_what_a_small_board_gets_runs_in_its_heap(micropython, board, heap_kib, live_kib):
    own = make_build(board_named(board))
    gone = {module for part in own.left_out for module in OPTIONAL_PARTS[part]}
    screens = "menu standby setting field_size help charts clear_chart game_over controls buttons"
    screens += " mode dial name"
    screens = [name for name in screens.split() if f"firmware.ui.screens.{name}" not in gone]
    # On a Pico, since a simulated STM32's flash lies on the same heap.
    build = linked_build(board_named("pico"), own.left_out, own.packed)
    tour, in_all_kib = "tests.support.portable.tight_heap.tour", heap_kib_for(heap_kib + 100)
    most = call(micropython, build.files, tour, screens, heap_kib, heap_kib=in_all_kib)
    assert most > heap_kib / 2, "the heap is no longer tight"
    assert most < live_kib, "see docs/performance.md"


def test_a_plain_build_takes_no_more_heap_than_a_pico_can_spare(micropython, built):
    screens = "menu standby setting field_size help charts clear_chart game_over controls buttons"
    screens += " mode dial name"
    tour, heap_kib = "tests.support.portable.tight_heap.tour", heap_kib_for(700)
    live_kib = call(micropython, built, tour, screens.split(), 600, heap_kib=heap_kib)
    assert 250 < live_kib < 355, "run `tetris bench --only tour`; see docs/performance.md"


def test_a_duel_plays_or_says_that_it_has_no_room_and_a_restart_works(micropython, built):
    play, heap_kib = "tests.support.portable.short_heap.play", heap_kib_for(700)
    refused, after_restart = [], []
    for free_kib in (245, 260, 295, 320):
        seen = call(micropython, built, play, free_kib, heap_kib=heap_kib)
        refused.append(seen[1][0] == "menu")
        if refused[-1]:
            assert seen.pop(1) == ["menu", "OUT OF MEMORY", True]  # with the paused game
        screens = [stop[0] for stop in seen]
        assert screens[:6] == ["pause", "game", "pause", "game", "crash", "menu"], free_kib
        after_restart.append(screens[6])
    # In between, a restart can leave a little less room than a power-on, or a little more.
    assert (refused[0], after_restart[0]) == (True, "menu")
    assert (refused[-1], after_restart[-1]) == (False, "game")
    assert "crash" not in after_restart


def test_random_play_in_a_tight_heap_does_not_break_it_into_pieces(micropython):
    files, soak = with_every_part(packed=False), "tools.bench.on_unix.soak"
    result = call(micropython, files, soak, False, 1, 5, heap_kib=heap_kib_for(SOAK_KIB))
    assert 5 < result["saves"] <= result["occasions"]


FILESYSTEMS = [("VfsLfs2", 4096), ("VfsFat", 512)]


@pytest.mark.parametrize("name, block_size", FILESYSTEMS)
def test_a_power_cut_anywhere_in_a_save_leaves_the_old_or_the_new(micropython, name, block_size):
    outcomes = call(
        micropython,
        {},
        "tests.support.portable.power_cut.cut_everywhere",
        name,
        block_size,
        20,
    )
    assert outcomes["other"] == 0 and outcomes["old"] > 100 and outcomes["new"] >= 20


@pytest.mark.parametrize("name, block_size", FILESYSTEMS)
def test_a_really_full_filesystem_keeps_the_old_saves(micropython, name, block_size):
    assert call(micropython, {}, "tests.support.portable.power_cut.fill_up", name, block_size) == [
        False,
        "kept",
    ]
