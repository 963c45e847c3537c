"""Installed outside the checkout, from a wheel and from a git URL, the commands still work."""

import json
import shutil
import subprocess
import sys
import venv

import pytest

from host_sim.boards import board_named
from tests.conftest import ROOT
from tools.building.build import make_build

terminal_rig = pytest.importorskip("tests.terminal_rig", exc_type=ImportError)
InTerminal, shows_screen = terminal_rig.InTerminal, terminal_rig.shows_screen

SHIPPED = ("firmware", "host_sim", "tools", "boot.py", "main.py", "pyproject.toml", "README.md")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy_of_the_project(folder):
    """With the changes that are not yet committed, which a clone would lack."""
    folder.mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def as_wheel(project):
    run(sys.executable, "-m", "build", "--outdir", project.parent, project)
    return next(project.parent.glob("*.whl"))


def as_git_url(project):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for words in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *words, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_play_run_build_and_flash(tmp_path, board, package, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    project = copy_of_the_project(tmp_path / "project")
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv" / "bin"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        programs / "python",
        "install",
        "--no-compile",
        package(project),
    )
    shutil.rmtree(project)
    monkeypatch.chdir(tmp_path)

    tetris = programs / "tetris"
    assert json.loads(run(tetris, "run", "-", input="start kit\nstate"))["status"] == "GAME_ON"
    assert "compressed" in run(tetris, "build", "--out", "out", "--board", "blackpill")
    run(tetris, "flash", "--port", board.port)
    assert board.files() == make_build(board_named("pico")).files
    with InTerminal([tetris, "play", "--flash", "flash"]) as terminal:
        terminal.wait_for(lambda: shows_screen(terminal, "menu"))
        terminal.type("q")
        assert terminal.finish() == 0
