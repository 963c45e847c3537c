"""Files that are huge or in another encoding get the same clear error from every command."""

import os

import pytest

HUGE = 1 << 25  # sparse, and past every limit


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "script").write_text("wait 10")
    (tmp_path / "main.py").write_text("import helper")
    (tmp_path / "helper.py").write_text("")


@pytest.mark.parametrize("command", [("build", "--out", "out"), ("run", "script")])
@pytest.mark.parametrize("name", ["main.py", "helper.py"])
@pytest.mark.parametrize(
    "spoil, message",
    [
        (lambda path: os.truncate(path, HUGE), " is larger than the limit of 1024 KiB"),
        (lambda path: path.write_text("\nx = 'é'", "cp1252"), ", line 2: this is not UTF-8"),
        (lambda path: path.write_text("x = 1", "utf-16"), ", line 1: this is not UTF-8"),
        (lambda path: path.write_text("x = 1", "utf-16-le"), " is not Python source in UTF-8"),
    ],
    ids=["huge", "Windows-1252", "UTF-16", "UTF-16 with no mark"],
)
def test_a_program_or_its_module_is_named(tetris, tmp_path, command, name, spoil, message):
    spoil(tmp_path / name)
    status, _, errors = tetris(*command, "--main", "main.py")
    assert name + message in errors and "host_sim" not in errors
    assert status == 2


@pytest.mark.parametrize("terms", [1500, 100_000])
def test_a_statement_that_is_too_long_to_follow_is_named(tetris, tmp_path, terms):
    (tmp_path / "helper.py").write_text("x = 1" + "+x" * terms)
    status, _, errors = tetris("build", "--out", "out", "--main", "main.py")
    assert status == 2 and "helper.py has a statement that is too long" in errors


def test_a_huge_traceback_is_refused(tetris, tmp_path):
    os.truncate(tmp_path / "script", HUGE)
    assert tetris("build", "--explain", "script")[::2] == (
        2,
        "tetris: script is larger than the limit of 1024 KiB\n",
    )


def test_in_an_earlier_build_a_huge_file_is_kept_and_a_huge_list_is_refused(tetris, tmp_path):
    build = ("build", "--out", "out", "--main", "main.py")
    tetris(*build)
    os.truncate("out/main.py", HUGE)
    assert tetris(*build)[0] == 0 and os.path.getsize("out/main.py.bak") == HUGE
    os.truncate("out/firmware/files.txt", HUGE)
    status, _, errors = tetris(*build)
    assert status == 2 and "files.txt is larger than the limit" in errors
