from tools.bench.report import Figure


def test_the_simulator_part_prints_each_figure_beside_its_baseline(tetris):
    status, output, _ = tetris("bench", "--only", "bus")
    move = next(line for line in output.splitlines() if "sideways move" in line).split()
    assert status == 0 and "MISSED" not in output and int(move[-5]) < 100 and move[-4] == "1044"


def test_a_missed_target_is_marked():
    assert "MISSED" in str(Figure("Latency", [6.5, 30], most=6))
    assert "MISSED" in str(Figure("Lines", [499, 0], least=500))
    assert "MISSED" not in str(Figure("Latency", [6, 30], most=6))


def test_a_file_that_is_no_image_is_refused(tetris, tmp_path):
    (tmp_path / "page.uf2").write_text("<html>" * 100)
    status, _, errors = tetris("bench", "--image", tmp_path / "page.uf2")
    assert status == 2 and "not a UF2 file" in errors
