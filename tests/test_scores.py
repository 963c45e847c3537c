import pytest

from tests.save_files import FORMAT_1, NEWER, sealed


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
    [(NEWER[:-3], "damaged"), (b"", "damaged"), (sealed({}, 1, 2), "newer release")],
)
def test_a_bad_backup_is_refused_and_nothing_is_lost(tetris, tmp_path, data, message):
    (tmp_path / "save_a.bin").write_bytes(NEWER)
    (tmp_path / "bad.sav").write_bytes(data)
    status, _, errors = tetris("scores", "restore", tmp_path / "bad.sav", "--flash", tmp_path)
    assert status == 2 and message in errors
    assert [path.read_bytes() for path in tmp_path.glob("save_*")] == [NEWER]


def test_a_backup_overwrites_no_file(tetris, tmp_path):
    (tmp_path / "save_a.bin").write_bytes(NEWER)
    (tmp_path / "essay.txt").write_text("mine")
    assert tetris("scores", "backup", tmp_path / "essay.txt", "--flash", tmp_path)[0] == 2
    assert (tmp_path / "essay.txt").read_text() == "mine"
