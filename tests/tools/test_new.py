"""`tetris new`, and a student's pytest in that folder."""

import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tools.building.images.out_folder import write_files

STRANGER = {
    "stranger/rules.py": b"OWNER = 'stranger'",
    "stranger/firmware.py": b"OWNER = 'stranger'",
    "stranger/test_stranger.py": b"""
import pytest, firmware, rules

@pytest.fixture
def simulate():
    return 1

def test_nothing_of_the_kit_gets_in_the_way(simulate):
    assert (rules.OWNER, firmware.OWNER, simulate) == ("stranger", "stranger", 1)
    with pytest.raises(ImportError):
        import micropython
""",
    "game/clock.py": b"from micropython import const\nfrom time import ticks_diff\nSTEP = const(3)",
    "game/tests/test_clock.py": b"""
import time
from clock import STEP, ticks_diff
from firmware.gui.button_ids import RIGHT

def test_a_module_sees_the_boards_library_and_the_test_does_not():
    assert (ticks_diff(STEP, 1), RIGHT, hasattr(time, "ticks_diff")) == (2, 1, False)
""",
}


def test_the_starters_tests_pass_beside_those_of_another_project(tetris, tmp_path):
    assert tetris("new", tmp_path / "game")[0] == 0
    write_files(STRANGER, tmp_path)
    command = [sys.executable, "-m", "pytest", "-q"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "7 passed" in result.stdout and result.returncode == 0, result.stdout


def test_a_lesson_is_copied_out_as_main(tetris, tmp_path):
    assert tetris("new", tmp_path, "--lesson", 4)[0] == 0
    assert (tmp_path / "main.py").read_text() == (ROOT / "examples/lesson_4_snake.py").read_text()


@pytest.mark.parametrize("name", [".hidden", "main.py"])
def test_a_folder_that_holds_anything_is_refused(tetris, tmp_path, name):
    (tmp_path / name).write_text("mine")
    status, _, errors = tetris("new", tmp_path)
    assert status == 2 and "in use" in errors
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
