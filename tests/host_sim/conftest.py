"""Two ways to run a program of one's own. A semicolon ends each step of their scripts."""

import pytest

from host_sim.scripting.script import parse_script
from tests.support.portable.own_program import run_program
from tests.support.programs import write_program
from tools.unix_port import call


@pytest.fixture(params=["CPython", "MicroPython"])
def run(request, tmp_path):
    def run_source(source, script, board="pico", **modules):
        main = str(write_program(tmp_path, source, **modules))
        steps = parse_script(script.replace(";", "\n"))
        if request.param == "CPython":
            return run_program(main, steps, board)
        micropython = request.getfixturevalue("micropython")
        name = "tests.support.portable.own_program.run_program"
        return call(micropython, {"boot.py": b""}, name, main, steps, board)

    return run_source


@pytest.fixture
def command(tetris, tmp_path):
    def run_source(source, script, *options):
        (tmp_path / "script.txt").write_text(script.replace(";", "\n"))
        main = write_program(tmp_path, source)
        return tetris("run", tmp_path / "script.txt", "--main", main, *options)

    return run_source
