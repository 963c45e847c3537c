"""How `tetris` starts: after Ctrl-C, with art that is out of date, and on a PC that lacks parts."""

import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from tests.support.programs import write_program
from tools.building.assets import packed_modules, write_assets
from tools.building.images.out_folder import write_files

AS_A_MODULE = "import runpy; runpy.run_module('tools', run_name='__main__')"
AS_INSTALLED = "import runpy; sys.exit(runpy.run_path('tools/launcher.py')['main']())"
CTRL_C_IN_AN_IMPORT = """
def press(event, details):
    if event == "import" and details[0] == %r:
        raise KeyboardInterrupt
sys.addaudithook(press)
"""


def python(program, *arguments):
    command = [sys.executable, "-c", f"import sys\n{program}", *arguments]
    result = subprocess.run(command, cwd=ROOT, input="wait 9", capture_output=True, text=True)
    return result.returncode, result.stderr


@pytest.mark.parametrize("entry", [AS_A_MODULE, AS_INSTALLED], ids=["python -m", "tetris"])
@pytest.mark.parametrize("module", ["tomllib", "tools.compat", "host_sim.errors"])
def test_ctrl_c_during_start_up_gives_one_line(entry, module):
    assert python(CTRL_C_IN_AN_IMPORT % module + entry) == (1, "tetris: interrupted\n")


def test_without_mpy_cross_a_program_still_runs(tmp_path):
    main = write_program(tmp_path, "print('ran')")
    without = "sys.modules['mpy_cross'] = None\n"
    assert python(without + AS_A_MODULE, "run", "-", "--main", main) == (0, "ran\n")


def test_without_mpy_cross_building_says_what_it_needs(tetris, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    main = write_program(tmp_path, "print('never compiled before')")
    for command in (["build", "--out", tmp_path / "out", "--main", main], ["flash", "--port", "x"]):
        status, _, errors = tetris(*command)
        assert status == 1 and "needs mpy-cross" in errors and "Windows on ARM" in errors


def test_the_tests_can_be_collected_on_a_pc_without_ptys():
    without = "sys.modules.update(dict.fromkeys(['tty', 'pty', 'termios', 'fcntl']))"
    program = f"import tests.conftest; {without}; import tests.support.pty_board"
    assert python(program) == (0, "")


@pytest.mark.parametrize(
    "line, warning",
    [("440:5", "what is in assets/tunes.txt, run: tetris assets"), ("H9", "tunes.txt, line")],
)
def test_an_edit_in_assets_is_named_until_it_is_packed(
    tetris, tmp_path, monkeypatch, line, warning
):
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    modules = {str(p.relative_to(ROOT)): text.encode() for p, text in packed_modules(ROOT).items()}
    write_files(modules | {"script": b""}, tmp_path)
    monkeypatch.setattr("tools.cli.root_folder", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    tunes = tmp_path / "assets" / "tunes.txt"
    tunes.write_text(tunes.read_text() + f"== TUNE_NEW\n{line}\n")
    for command in ("run script", "play --http-port 1", "build --explain none", "flash --port x"):
        assert warning in tetris(*command.split())[2]
    tunes.write_text(tunes.read_text().replace("H9", "A4:9"))
    write_assets(tmp_path)
    assert tetris("run", "script")[::2] == (0, "")
