"""Installed outside the checkout, from a wheel and from a git URL, the commands still work."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

from host_sim.hardware.boards import board_named
from tests.conftest import ROOT
from tools.building.build import make_build
from tools.building.images.out_folder import write_files
from tools.launcher import project_folder

terminal_rig = pytest.importorskip("tests.support.terminal_rig", exc_type=ImportError)
InTerminal, shows_screen = terminal_rig.InTerminal, terminal_rig.shows_screen

SHIPPED = (
    "docs", "examples", "firmware", "host_sim", "lib", "tools", "boot.py", "launch.py", "main.py",
    "pyproject.toml", "README.md",
)  # fmt: skip
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]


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


def install(package, folder, *options):
    """Return the folders of its programs and of its packages."""
    venv.create(folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    run(*pip, "install", "--no-compile", *options, package)
    (packages,) = folder.glob("lib/python*/site-packages")
    (record,) = packages.glob("ak_tetris-*/RECORD")
    assert all("ak_tetris" in line or "bin/tetris" in line for line in record.read_text().split())
    if "--no-deps" in options:  # the libraries come from here, which is much quicker
        (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin", packages


def mark(checkout):
    (checkout / "tools" / "cli.py").write_text("def main():\n print('edited')\n return 0\n")


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    return copy_of_the_project(tmp_path / "project")


def test_play_run_build_and_flash_beside_other_packages_of_our_names(tmp_path, board, project):
    programs, packages = install(as_wheel(project), tmp_path / "venv")
    tetris = programs / "tetris"
    mark(project)
    assert run(tetris, cwd=project / "firmware" / "game") == "edited\n"
    shutil.rmtree(project)
    assert "flash" in run(programs / "python", "-m", "tools", "--help")
    run(programs / "python", "-c", "import host_sim.script, tools.build, firmware.boards.names")

    for folder in (packages, tmp_path):
        for name in ("tools", "firmware"):
            write_files({f"{name}/__init__.py": b"print('theirs')"}, folder)
    assert run(programs / "python", "-Ic", "import tools") == "theirs\n"
    assert json.loads(run(tetris, "run", "-", input="start kit\nstate"))["status"] == "GAME_ON"
    assert "compressed" in run(tetris, "build", "--out", "out", "--board", "blackpill")
    run(tetris, "flash", "--port", board.port)
    assert board.files() == make_build(board_named("pico")).files
    with InTerminal([tetris, "play", "--flash", "flash"]) as terminal:
        terminal.wait_for(lambda: shows_screen(terminal, "menu"))
        terminal.type("q")
        assert terminal.finish() == 0


def test_an_install_from_a_git_url_runs(tmp_path, project):
    programs, _ = install(as_git_url(project), tmp_path / "venv", "--no-deps")
    shutil.rmtree(project)
    assert run(programs / "tetris", "--version") == f"tetris {VERSION}\n"
    state = run(programs / "tetris", "run", "-", input="start kit\nstate")
    assert json.loads(state)["status"] == "GAME_ON"


def test_an_editable_install_uses_its_checkout_from_anywhere(tmp_path, project):
    programs, packages = install(project, tmp_path / "venv", "--no-deps", "--editable")
    write_files({"tools/__init__.py": b"print('theirs')"}, packages)
    settings = project / "pyproject.toml"
    settings.write_text(settings.read_text().replace(f'"{VERSION}"', '"99.0"'))
    assert run(programs / "tetris", "--version") == "tetris 99.0\n"
    mark(project)
    assert run(programs / "tetris") == "edited\n"


def test_a_checkout_tells_its_version():
    assert run(sys.executable, "-m", "tools", "--version", cwd=ROOT) == f"tetris {VERSION}\n"


def test_only_a_checkout_of_this_project_and_this_user_is_run(project, monkeypatch, capsys):
    assert project_folder(project / "tools", ROOT) == project
    with monkeypatch.context() as patch:
        patch.setattr(Path, "lstat", lambda path: SimpleNamespace(st_uid=os.getuid() + 1))
        assert project_folder(project, ROOT) == ROOT
    assert "belongs to another user" in capsys.readouterr().err
    for settings in ('[project]\nname = "other"', "project = 3", "not toml"):
        (project / "pyproject.toml").write_text(settings)
        assert project_folder(project, ROOT) == ROOT
