"""MicroPython's compiler judges a program, and not CPython's."""

import subprocess

import pytest

from tests.support.programs import write_program
from tools.building.build import make_build

VIPER = """
@micropython.viper
def doubled(number: int) -> int:
    return number << 1
print(doubled(21))"""
ONLY_ON_MICROPYTHON = "import helper\ndef f():\n    await helper.wait()\nprint(helper.WORD)"


def test_private_names_are_not_mangled(run):
    source = """
__shared = "global"
class Lamp:
    def __init__(self):
        self.__word = __shared
print(Lamp().__word, Lamp.__name__, getattr(Lamp(), "__word"))"""
    assert run(source, "wait 1")[0] == "global Lamp global\n"


@pytest.mark.parametrize(
    "board, source, ending",
    [
        ("pico", "print(machine.Pin.OUT)\nrp2.DMA", "rp2.DMA is not modelled"),
        ("esp32", "print(gc.isenabled() + 0)\nmachine", "NameError"),
    ],
)
def test_main_starts_with_the_names_that_its_port_leaves(run, board, source, ending):
    said, _ = run(source, "wait 1", board)
    assert said.startswith("1\n") and ending in said


def test_slips_that_micropython_forgives_are_forgiven(run):
    source = "from math import floor, ceil,\nif 1:\n\tx: Unknown = 1\n        print(ceil(x))"
    assert run(source, "wait 1")[0] == "1\n"


def test_a_for_loop_counts_up_to_a_float(run):
    source = "for x in range(5 / 2): print(x)\nfor x in range(2.5, 0, -2): print(x)\nrange(1.5)"
    said, _ = run(source, "wait 1")
    assert said.startswith("0\n1\n2\n2.5\n0.5\nTraceback") and "TypeError" in said


def test_a_relative_import_cannot_leave_its_package(run):
    said, _ = run("import parts.wheel", "wait 1", parts__wheel="from .. import axle")
    assert said.endswith("ImportError: can't perform relative import\n")


def test_time_passes_alike_in_a_program_that_only_computes(run):
    source = """
import time
grid = [[0] * 8] * 50
for _ in range(*(0, 1)): pass
while time.ticks_ms() < 100:
    for row in grid:
        for x in range(len(row)): total = row[x]
    grid[0][0] += 1
print(grid[0][0])"""
    assert run(source, "wait 200")[0] == "114\n"  # each has 53 passes, and 6000 make 100 ms


@pytest.mark.parametrize(
    "source, output", [(VIPER, "42\n"), ("def f():\n await f\nprint(1)", "1\n")]
)
def test_what_only_micropython_can_run_names_the_option(command, source, output):
    status, _, errors = command(source, "wait 1")
    assert status == 1 and "tetris run --micropython" in errors
    status, _, errors = command(source, "wait 1", "--micropython")
    assert status == 0 and errors.startswith(output)


def test_a_build_takes_what_mpy_cross_takes(tetris, micropython, tmp_path):
    helper = "from math import floor,\nWORD = 'ok'\ndef unused():\n    import warnings"
    main = write_program(tmp_path / "mine", ONLY_ON_MICROPYTHON, helper=helper)
    assert tetris("build", "--out", tmp_path / "board", "--main", main)[0] == 0
    assert subprocess.check_output([micropython, "main.py"], cwd=tmp_path / "board") == b"ok\n"


def test_a_compiled_module_needs_its_source_unless_it_is_a_usual_driver(command, tmp_path):
    for name in ("ssd1306", "helper"):
        (tmp_path / f"{name}.mpy").write_bytes(b"M\6")
    status, _, errors = command("import ssd1306\nprint('driver')\nimport helper", "wait 1")
    assert status == 1 and errors.startswith("driver\n") and "helper.mpy: put its source" in errors


def test_a_modules_syntax_error_is_told_once_and_with_only_the_programs_files(run):
    said, _ = run("import helper", "wait 1", helper="x = 1\nx = )")
    assert said.count("SyntaxError") == 1 and said.count('File "') == 2
    assert 'helper.py", line 2' in said


def test_a_menu_can_list_a_folder_and_import_what_it_finds(command, tmp_path):
    write_program(tmp_path, "", games__pong="import rules", rules="print('pong')")
    source = "import os\nfor name in os.listdir('/games'):\n    __import__('/games/' + name[:-3])"
    for options in ([], ["--micropython"]):
        assert command(source, "wait 1", *options)[2].startswith("pong\n")
    assert {"games/pong.py", "rules.py"} <= set(make_build(main=tmp_path / "main.py").files)
