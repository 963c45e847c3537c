"""The machine code of a plain build, compiled for this PC and run on Unix MicroPython."""

import ast
import platform
import random

import pytest

from host_sim.loading.cpython_loader import root_folder
from host_sim.scripting.script import parse_script
from tools.building.build import make_build
from tools.building.native import NATIVE_FILE, edited_methods, native_file, native_source
from tools.building.native_functions import NATIVE_FUNCTIONS, VIPER_FUNCTIONS
from tools.building.sources import Sources, read_sources
from tools.building.viper import NotForViperError, as_viper
from tools.unix_port import call

METHODS = [
    (place, name)
    for table in (VIPER_FUNCTIONS, NATIVE_FUNCTIONS)
    for place, names in table.items()
    for name in names.split()
]
LEFT_AS_BYTECODE = "tests.support.portable.machine_code.left_as_bytecode"


@pytest.fixture(scope="module")
def native(built):
    if platform.machine() not in ("x86_64", "AMD64"):
        pytest.skip("MicroPython has no native emitter for this CPU")
    return built | native_file(read_sources(root_folder()), "x64")


@pytest.fixture
def unedited():
    if edited := edited_methods(read_sources(root_folder())):
        pytest.skip(f"edited, and so bytecode: {edited}; see tools/building/native_functions.py")


def test_every_listed_method_is_replaced(micropython, native, unedited):
    assert call(micropython, native, LEFT_AS_BYTECODE, METHODS) == []


def test_code_for_another_cpu_or_release_leaves_the_bytecode(micropython, built, native):
    older = bytearray(native[NATIVE_FILE])
    older[2] ^= 1  # the sub-version
    for files in built, native | {NATIVE_FILE: bytes(older)}:
        assert len(call(micropython, files, LEFT_AS_BYTECODE, METHODS)) == len(METHODS)


def test_a_source_on_the_board_and_a_programs_own_method_win(micropython, native, unedited):
    path = "firmware/kernel/timers.py"
    files = native | {path: (root_folder() / path).read_bytes()}
    own = "firmware.game.board.Board", "landing"
    of_timers = [name for place, name in METHODS if place.endswith("Timers")]
    left = call(micropython, files, LEFT_AS_BYTECODE, METHODS, own)
    assert sorted(left) == sorted([*of_timers, "landing"])


@pytest.mark.parametrize("rules, view", [("duel", ""), ("kit", "tap right;" * 4 + "tap rotate;")])
def test_machine_code_and_bytecode_give_the_same_frames(micropython, built, native, rules, view):
    chance = random.Random(rules)
    buttons = ("left", "left", "right", "right", "rotate", "ccw", "soft", "hold", "hard")
    script = (
        f"pieces II; stack xxx....xxx/xxx....xxx; start {rules}; tap hard; wait 250; tap hard;"
        f"wait 500; tap pause; {view and view + 'tap right;'} tap rotate; wait 1500;"
        + "".join(f"tap {chance.choice(buttons)};" for _ in range(80))
    )
    steps = parse_script(script.replace(";", "\nstate\n"))
    replay = (
        "tests.support.portable.replay.replay",
        steps,
        "pico",
        (1, 29),
        False,
    )  # fewer bytes are sent
    frames = call(micropython, native, *replay)
    assert frames == call(micropython, built, *replay)
    assert max(state["lines"] for state, _ in frames) >= 2
    assert max(state["settings"]["turns"] for state, _ in frames) == bool(view)


def test_machine_code_allocates_nothing_in_play(micropython, native):
    result = call(micropython, native, "tools.bench.on_unix.allocation", False, "duel", 1)
    assert result["allocated"] == 0 and result["on"]


def test_a_fault_in_machine_code_names_the_line_that_called_it(micropython, native):
    name = "tests.support.portable.machine_code.traceback_of_a_fault_in_machine_code"
    last_frame = call(micropython, native, name).splitlines()[-2]
    assert 'block.py", line' in last_frame and last_frame.endswith("is_resting")


def test_the_machine_code_takes_no_more_heap_than_a_pico_can_spare(built):
    assert len(built[NATIVE_FILE]) < 34 * 1024, "run `tetris bench --only tour`"


def test_a_debug_build_has_no_machine_code(built):
    assert len(built[NATIVE_FILE]) > 5000 > len(make_build(debug=True).files[NATIVE_FILE])


def test_a_method_that_was_edited_stays_bytecode(unedited):
    texts = dict(read_sources(root_folder()).texts)
    path = "firmware/game/block.py"
    texts[path] = texts[path].replace(b"self.origin += step", b"self.origin += step * 1.0")
    source = native_source(Sources(tuple(texts.items())))
    assert "replace(Block, 'shift'," in source and "replace(Block, 'shift_further'," not in source


@pytest.mark.parametrize("call", [b"block.shift(step=1)", b"block.shift(**how)"])
def test_so_does_one_that_a_program_calls_with_keywords(unedited, call):
    source = native_source(read_sources(root_folder()), (call,))
    assert "replace(Block, 'shift'," not in source and "replace(Block, 'shift_further'," in source


BYTES = """
def function(data, source: int, target: int) -> int:
    cells: bytearray = data
    cells[target] = cells[source] + cells[cells[0]]
    return cells[target]
"""


@pytest.mark.parametrize("source, target", [(1, 2), (-1, -3), (3, 0), (4, 0), (0, 4), (0, -5)])
def test_a_byte_array_behaves_as_in_the_source_at_any_index(micropython, native, source, target):
    outcome = "tests.support.portable.machine_code.outcome_of"
    plain, viper = (
        call(micropython, {}, outcome, text, source, target)
        for text in (BYTES, as_viper(ast.parse(BYTES).body[0]))
    )
    assert viper == plain and (plain[0] == "IndexError") == (max(source, target, ~target) > 3)


def test_what_viper_would_get_wrong_stays_bytecode():
    with pytest.raises(NotForViperError):
        as_viper(ast.parse("def first(thing, count: int):\n return thing or count").body[0])
