"""The rooms of docs/architecture.md: imports point one way, and each room keeps to its job."""

import ast
import re

import pytest

from tests.conftest import ROOT

PLATFORM = {"firmware.kernel", "firmware.drivers", "firmware.boards", "firmware.gui"}
EVERY_ROOM = PLATFORM | {"firmware.system", "firmware.game", "firmware.ui", "firmware.parts"}
TOP_FILES = {f"firmware.{path.stem}" for path in (ROOT / "firmware").glob("*.py")}
# Each room, and what it may import of the project, besides itself.
MAY_IMPORT = {
    "firmware/kernel": set(),
    "firmware/drivers": set(),
    "firmware/boards": set(),
    "firmware/gui": {"firmware.kernel"},
    "firmware/system": PLATFORM,
    "firmware/game": {"firmware.kernel", "firmware.parts"},
    "firmware/ui": {"firmware.game", "firmware.gui", "firmware.kernel", "firmware.parts"},
    "firmware/*.py": EVERY_ROOM | TOP_FILES,
    "examples": PLATFORM | {"firmware.system"},
    "host_sim": {"firmware.boards", "firmware.gui", "firmware.moved"},
    "tools": EVERY_ROOM | TOP_FILES | {"firmware", "firmware.bring_up", "host_sim"},
}
BOARD_ROOMS = [room for room in MAY_IMPORT if room not in ("host_sim", "tools")]
# Each module of stock MicroPython that is not for all, and the rooms that may import it.
RESERVED = {
    "machine": {"firmware/drivers", "firmware/system", "examples"},
    "pyb": {"firmware/drivers"},
    "uctypes": {"firmware/drivers"},
    "os": {"firmware/drivers", "firmware/boards", "firmware/system"},
    "framebuf": {"firmware/drivers", "firmware/gui", "firmware/ui"},
    "gc": {"firmware/system"},
    "sys": {"firmware/system", "firmware/*.py"},
}
FOR_ALL = {
    "array",
    "binascii",
    "collections",
    "io",
    "json",
    "micropython",
    "random",
    "struct",
    "time",
}


def files_of(room):
    paths = list(ROOT.glob(room if room.endswith(".py") else f"{room}/**/*.py"))
    assert paths
    return paths


def imports_of(room):
    """Those for the type checker too, unless they are of its own modules."""
    found = set()
    for path in files_of(room):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                found.add(node.module)
            elif isinstance(node, ast.Import):
                found.update(alias.name for alias in node.names)
    found -= {"typing", "collections.abc"}
    return {re.match(r"firmware\.\w+|\w+", name)[0] for name in found}


def is_ours(name):
    return name.split(".")[0] in ("firmware", "host_sim", "tools", "tests", "scripts", "examples")


def functions_in(room):
    for path in files_of(room):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.FunctionDef):
                yield f"{path.stem}.{node.name}", node


@pytest.mark.parametrize("room", MAY_IMPORT)
def test_a_room_imports_only_what_lies_beneath_it(room):
    ours = set(filter(is_ours, imports_of(room)))
    assert ours <= MAY_IMPORT[room] | {room.replace("/", ".")}


def test_the_docs_and_this_table_have_every_room():
    folders = {path.parent.name for path in ROOT.glob("firmware/*/__init__.py")}
    assert {f"firmware/{name}" for name in folders} <= set(MAY_IMPORT)
    docs = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    assert [room for room in MAY_IMPORT if f"`{room}`" not in docs] == []


@pytest.mark.parametrize("room", BOARD_ROOMS)
def test_a_room_needs_only_stock_modules_and_leaves_the_heap_and_the_pins_to_their_owners(room):
    others = {name for name in imports_of(room) if not is_ours(name)}
    assert others <= FOR_ALL | {name for name, rooms in RESERVED.items() if room in rooms}


@pytest.mark.parametrize("room", ["kernel", "drivers", "boards", "gui", "system"])
def test_the_platform_knows_nothing_of_tetris(room):
    words = re.compile(r"TT_GAME|\bRULE_|\bmanager\b|firmware\.(ui|game)")
    assert [p.name for p in files_of(f"firmware/{room}") if words.search(p.read_text())] == []


def test_only_the_game_sets_a_phase_and_it_empties_no_queue_of_the_screen():
    for path in [*files_of("firmware/ui"), *files_of("firmware/*.py")]:
        assert not re.search(r"state\.enter\(|\.phase = |manager\.choose\(", path.read_text()), path
    for path in files_of("firmware/game"):
        assert not re.search(r"(remove_all|discard)\(\S*screen", path.read_text(), re.I), path


def test_no_handler_compares_signals_by_size():
    for name, function in functions_in("firmware"):
        for node in ast.walk(function):
            if isinstance(node, ast.Compare) and not name.startswith(("kernel.", "timers.")):
                if "signal" in map(ast.unparse, [node.left, *node.comparators]):
                    assert {type(op) for op in node.ops} <= {ast.Eq, ast.NotEq, ast.In, ast.NotIn}


def test_cell_arithmetic_is_written_out_only_where_a_press_waits_for_it():
    spelt_out = re.compile(r">> 5\b|& ~?31\b")
    rooms = [*functions_in("firmware/game"), *functions_in("firmware/ui")]
    assert {name for name, function in rooms if spelt_out.search(ast.unparse(function))} == {
        "board.row_of",
        "board.column_of",
        "board.landing",
        "field_view._stamp",
        "field_view._fill",
        "field_view._send",
        "field_view._send_cells",
    }


def test_the_simulator_reads_nothing_private_of_the_firmware():
    onlookers = [ROOT / "host_sim" / name for name in ("probe.py", "front_ends/tint.py")]
    for path in onlookers + files_of("host_sim/front_ends/browser"):
        assert not re.findall(r"(?<!self)\._[a-z]\w*", path.read_text("utf-8")), path


def test_no_test_file_imports_another():
    for path in files_of("tests"):
        assert not re.search(r"^\s*(from|import) tests\.test_", path.read_text("utf-8"), re.M), path


def test_the_firmware_never_asks_whether_it_is_simulated():
    for path in files_of("firmware"):
        assert not re.search(r"host_sim|sys\.implementation|sys\.platform", path.read_text("utf-8"))


@pytest.mark.parametrize("module", ["typing", "enum", "dataclasses", "host_sim.hardware.clock"])
def test_the_simulator_refuses_modules_that_a_board_lacks(handheld, module):
    with pytest.raises(ImportError):
        handheld.simulator.loader.load(module)
