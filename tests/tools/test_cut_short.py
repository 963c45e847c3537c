"""A command whose writing fails names the file, and running it again mends all."""

import os
from contextlib import contextmanager

import pytest

from host_sim.hardware.boards import board_named
from tests.support.flashing import SMALL_GAME, with_manifest
from tools.building.build import Build
from tools.building.images.out_folder import UNFINISHED
from tools.building.manifest import MANIFEST

# A command, its list of files, and a large file of its result.
FOLDERS = [("build", MANIFEST, "firmware/app.mpy"), ("web", "files.txt", "python.bin")]


@pytest.fixture
def write(tetris, tmp_path, monkeypatch):
    """Runs `build` or `web` on a small game. Each `edition` changes all its files."""

    def run(command, edition=b"1", out="out"):
        game = {path: edition + data for path, data in SMALL_GAME.items()}
        site = {"index.html": edition, "python.bin": edition * 5000, "main.js": edition}
        build = Build(board_named("pico"), with_manifest(game), 1 << 20)
        monkeypatch.setattr("tools.commands.building.make_build", lambda *_: build)
        monkeypatch.setattr("tools.web.site.make_site", lambda _: dict(site))
        return tetris(command, "--out", tmp_path / out)

    return run


@contextmanager
def disk_full_after(size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("command, _, large", FOLDERS)
def test_a_full_disk_is_named_and_the_next_run_mends_it_even_after_an_edit(
    write, tmp_path, command, _, large
):
    write(command, b"1")
    with disk_full_after(1000):
        status, _, errors = write(command, b"2")
    assert status == 1 and f"{tmp_path / 'out' / large}: " in errors
    assert write(command, b"3")[0] == write(command, b"3", "fresh")[0] == 0
    assert contents(tmp_path / "out") == contents(tmp_path / "fresh")


@pytest.mark.parametrize("command, listing, large", FOLDERS)
def test_what_a_power_cut_leaves_is_mended(write, tmp_path, command, listing, large):
    write(command)
    whole = contents(tmp_path / "out")
    (tmp_path / "out" / UNFINISHED).write_bytes(b"half")
    os.truncate(tmp_path / "out" / listing, 5)
    os.truncate(tmp_path / "out" / large, 500)
    assert write(command)[0] == 0 and contents(tmp_path / "out") == whole


@pytest.mark.parametrize("size", [0, 500])
def test_half_a_zip_is_replaced(write, tmp_path, size):
    write("build", out="game.zip")
    whole = contents(tmp_path)
    os.truncate(tmp_path / "game.zip", size)
    (tmp_path / f"game.zip{UNFINISHED}").write_bytes(b"half")
    assert write("build", out="game.zip")[0] == 0 and contents(tmp_path) == whole


@pytest.mark.parametrize(
    "step, options",
    [("wait 9", ["--gif", "a.gif"]), ("wait 9", ["--mermaid", "a.md"]), ("shot a.png", [])],
)
def test_a_picture_that_cannot_be_written_is_named(tetris, tmp_path, monkeypatch, step, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script").write_text(step)
    with disk_full_after(10):
        status, _, errors = tetris("run", "script", *options)
    assert status == 1 and errors.startswith("tetris: a.")
