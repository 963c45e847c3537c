"""A packed build imports as its source does, and keeps little of that on the heap."""

from textwrap import dedent

import pytest

from host_sim.hardware.boards import board_named
from host_sim.loading.cpython_loader import root_folder
from tests.support.tiny_firmware import linked, output_of
from tools.building.build import make_build
from tools.building.compiler import compile_linked
from tools.building.images.out_folder import write_files
from tools.building.packing.archive import pack
from tools.building.packing.mpy_file import MpyFile
from tools.building.packing.packed_units import PackedUnits


@pytest.fixture
def run_packed(micropython, tmp_path):
    def run(sources, program):
        what = linked(sources, tmp_path / "source", dedent(program))
        write_files(pack(compile_linked(*what), []), tmp_path / "built")
        return output_of(micropython, tmp_path / "built", "import firmware\n" + dedent(program))

    return run


def test_a_program_finds_modules_in_their_packages(run_packed):
    sources = {"a": "", "deep/__init__": "TOP = [1]", "deep/er/leaf": "LEAF = [2]"}
    program = """
        from firmware.deep.er import leaf
        import firmware.deep.er.leaf
        print(firmware.deep.er.leaf is leaf, leaf.__name__, leaf.LEAF)
        from firmware.deep import TOP
        try:
            import firmware.deep.nothing
        except ImportError:
            print(TOP)
        """
    assert run_packed(sources, program) == "True firmware.deep.er.leaf [2]\n[1]\n"


def test_sixty_units_are_told_apart_and_leave_no_names_on_the_heap(run_packed):
    sources = {f"parts/p{n}": f"VALUE = [{n}]" for n in range(60)}
    fetches = (f" from firmware.parts.p{n} import VALUE\n found += VALUE\n" for n in range(60))
    sources["a"] = f"def fetch():\n found = []\n{''.join(fetches)} return found"
    program = """
        import micropython
        from firmware.a import fetch
        micropython.qstr_info()
        print(fetch() == list(range(60)))
        micropython.qstr_info()
        """
    before, verdict, after = run_packed(sources, program).splitlines()
    counts = [int(line.partition("n_qstr=")[2].partition(",")[0]) for line in (before, after)]
    assert verdict == "True" and counts[1] - counts[0] < 60  # the letters that tracebacks show


@pytest.mark.parametrize(
    "helper, results, stays",
    [
        ("def get(): return 1", "1 2 1", False),
        ("seen = []\ndef get(): seen.append(1); return len(seen)", "1 2 2", True),
        ("seen = 0\ndef get():\n global seen\n seen += 1\n return seen", "1 2 2", True),
    ],
    ids=["none", "in a list", "in a global"],
)
def test_a_helper_makes_room_for_the_next_unless_it_has_state(run_packed, helper, results, stays):
    sources = {
        "a": "def one():\n from firmware.x.one import get\n return get\n"
        "def two():\n from firmware.x.two import get\n return get()",
        "x/one": helper,
        "x/two": "def get(): return 2",
    }
    program = """
        from firmware.a import one, two
        first = one()
        print(first(), two(), one()())
        print(one() is first)
        """
    assert run_packed(sources, program) == f"{results}\n{stays}\n"


def test_an_import_that_ctrl_c_has_stopped_can_be_repeated(run_packed):
    program = """
        import builtins
        from firmware.a import fetch
        def open_once(*arguments):
            builtins.open = press_ctrl_c
            return plain_open(*arguments)
        def press_ctrl_c(*arguments):
            del builtins.open
            raise KeyboardInterrupt
        plain_open, builtins.open = open, open_once
        try:
            fetch()
        except KeyboardInterrupt:
            print(fetch())
        """
    sources = {"a": "def fetch():\n from firmware.x.b import B\n return B", "x/b": "B = [7]"}
    assert run_packed(sources, program) == "[7]\n"


def test_a_black_pills_names_stay_short_of_the_next_pool():
    """A board's 301st name costs 2.2 KiB. It has about 125 fewer than these: many are built in."""
    left_out = make_build(board_named("blackpill")).left_out
    units = PackedUnits(compile_linked(root_folder(), ["blackpill"], left_out)).by_name
    files = list(map(MpyFile.read, units.values()))
    names = {name for file in files for name in (file.source_name, *file.uses_of_names())}
    assert len([name for name in names if isinstance(name, bytes)]) < 415
