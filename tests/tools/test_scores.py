import json
import subprocess
import sys

import pytest

from host_sim.front_ends.flash_lock import locked_flash
from host_sim.stand_ins.flash import Flash
from tests.support.save_files import FORMAT_1, LOG, NEWER, power_on, sealed
from tools.board import raw_repl, scores

EMPTY = [
    b"",
    b"not json",
    b'{"charts": {"kit": [5]}, "more": NaN}',
    '{"charts": {"kit": [5]}}'.encode("utf-16"),
    b"[" * 4000,
    [1],
    {},
    {"charts": {"kit": ["1", -5]}, "settings": {"speed": 99}, "game": "x"},
]


def write_log(folder, *scores):
    store = power_on(Flash(str(folder)))
    for score in scores:
        assert store.save(json.dumps({"charts": {"kit": [score]}}).encode())
    assert [path.name for path in folder.glob("save_*")] == [LOG]


def test_show_back_up_and_restore_between_simulator_and_board(tetris, board, tmp_path):
    (tmp_path / "flash").mkdir()
    (tmp_path / "flash" / "save_b.bin").write_bytes(FORMAT_1.read_bytes())
    (board.folder / "save_a.bin").write_bytes(NEWER)
    status, table, _ = tetris("scores", "--flash", tmp_path / "flash")
    assert status == 0 and "kit 900 80 10" in " ".join(table.split()) and "1:01.23" in table
    assert tetris("scores", "backup", tmp_path / "my.sav", "--flash", tmp_path / "flash")[0] == 0
    status, output, _ = tetris("scores", "restore", tmp_path / "my.sav", "--port", board.port)
    assert status == 0 and tetris("scores", "--port", board.port)[1] == table
    replaced = output.split(" are in ")[1].split(".\n")[0]
    with open(replaced, "rb") as file:
        assert file.read() == NEWER


@pytest.mark.parametrize(
    "data, message",
    [(NEWER[:-3], "damaged"), (b"", "damaged"), (sealed({}, 1, 2), "newer release")]
    + [(sealed(nothing, 1), "holds no scores") for nothing in EMPTY],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_backup_is_refused_and_nothing_is_lost(tetris, tmp_path, data, message):
    (tmp_path / "save_a.bin").write_bytes(NEWER)
    (tmp_path / "bad.sav").write_bytes(data)
    status, _, errors = tetris("scores", "restore", tmp_path / "bad.sav", "--flash", tmp_path)
    assert status == 2 and message in errors
    assert [path.read_bytes() for path in tmp_path.glob("save_*")] == [NEWER]


def test_a_restore_to_a_board_takes_one_connection(tetris, board, monkeypatch):
    opened, connect = [], raw_repl.SerialTransport
    monkeypatch.setattr(raw_repl, "SerialTransport", lambda to: opened.append(to) or connect(to))
    assert tetris("scores", "restore", FORMAT_1, "--port", board.port)[0] == 0
    assert opened == [board.port] and board.restarts() == 1


def test_a_restore_is_refused_while_a_simulator_would_overwrite_it(tetris, tmp_path):
    with locked_flash(tmp_path):
        status, _, errors = tetris("scores", "restore", FORMAT_1, "--flash", tmp_path)
        assert status == 1 and "another simulator" in errors
        assert "holds no saves" in tetris("scores", "--flash", tmp_path)[1]
    assert tetris("scores", "restore", FORMAT_1, "--flash", tmp_path)[0] == 0


def test_a_backup_overwrites_no_file(tetris, tmp_path):
    (tmp_path / "save_a.bin").write_bytes(NEWER)
    (tmp_path / "essay.txt").write_text("mine")
    assert tetris("scores", "backup", tmp_path / "essay.txt", "--flash", tmp_path)[0] == 2
    assert (tmp_path / "essay.txt").read_text() == "mine"


@pytest.mark.parametrize("document", [{"settings": {"speed": 3}}, {"charts": {"later": [5]}}])
def test_a_backup_of_only_settings_or_a_later_rule_set_is_restored(tetris, tmp_path, document):
    (tmp_path / "my.sav").write_bytes(sealed(document, 1))
    assert tetris("scores", "restore", tmp_path / "my.sav", "--flash", tmp_path)[0] == 0
    assert json.loads((tmp_path / "save_a.bin").read_bytes()[10:-4]) == document


def test_a_backup_onto_a_full_disk_leaves_no_file(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "save_a.bin").write_bytes(NEWER)
    command = ["scores", "backup", tmp_path / "my.sav", "--flash", tmp_path]
    result = subprocess.run(
        [sys.executable, "-Bm", "tools", *command],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "cannot write" in result.stderr
    assert not (tmp_path / "my.sav").exists()


def test_a_backup_after_the_sequence_has_wrapped_is_of_the_newer_copy(tetris, tmp_path):
    newer = sealed({"charts": {"kit": [2]}}, 0)
    (tmp_path / "save_a.bin").write_bytes(sealed({"charts": {"kit": [1]}}, 2**32 - 1))
    (tmp_path / "save_b.bin").write_bytes(newer)
    assert tetris("scores", "backup", tmp_path / "my.sav", "--flash", tmp_path)[0] == 0
    assert (tmp_path / "my.sav").read_bytes() == newer


@pytest.mark.parametrize("is_full", [False, True])
def test_a_log_is_backed_up_in_format_1_and_a_restore_wins_over_it(
    tetris, board, monkeypatch, is_full
):
    def survey_of_a_full_board(*arguments, take_survey=scores.take_survey):
        survey = take_survey(*arguments)
        survey.free = 0
        return survey

    if is_full:
        monkeypatch.setattr(scores, "take_survey", survey_of_a_full_board)
    write_log(board.folder, 11, 22, 33)
    status, output, _ = tetris("scores", "restore", FORMAT_1, "--port", board.port)
    with open(output.split(" are in ")[1].split(".\n")[0], "rb") as replaced:
        assert (status, replaced.read()) == (0, sealed({"charts": {"kit": [33]}}, 0))
    assert (board.folder / LOG).exists() != is_full
    assert power_on(Flash(str(board.folder))).load() == FORMAT_1.read_bytes()[10:-4]


def test_the_log_of_a_simulated_stm32_is_shown(tetris, tmp_path):
    write_log(tmp_path, 11, 22)
    assert "kit 22 - -" in " ".join(tetris("scores", "--flash", tmp_path)[1].split())
