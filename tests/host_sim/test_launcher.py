"""`--add`: several programs on one board."""

import json

import pytest

from host_sim.hardware.boards import board_named
from host_sim.loading.staging import with_launcher
from tests.conftest import ROOT
from tests.support.programs import write_program
from tools.building.build import make_build

METEORS = ROOT / "examples" / "lesson_5_meteors" / "main.py"
COUNTER = """
    import helper
    try:
        count = int(open("count.txt").read())
    except OSError:
        count = 0
    with open("count.txt", "w") as file:
        file.write(str(count + 1))
    if __name__ == "__main__":
        print(helper.NAME, count)
"""


@pytest.fixture
def counters(tmp_path):
    return [write_program(tmp_path / name, COUNTER, helper=f"NAME = {name!r}") for name in "ab"]


def test_each_program_has_its_own_modules_and_saves_and_the_choice_is_kept(simulate, counters):
    board = simulate(with_launcher(None, counters))
    assert (board.screen, board.text.split()) == ("launcher", ["PROGRAMS", "TETRIS", "A", "B"])
    for buttons in ("right rotate", "rotate", "right rotate"):
        board.tap(buttons).wait(200).reboot()
    assert board.console == "a 0\na 1\nb 0\n"


def test_tetris_keeps_its_saves_at_the_top_and_a_game_its_wiring(simulate, tmp_path):
    (config := tmp_path / "pins.toml").write_text("[buttons]\nrotate = 20\n")
    board = simulate(with_launcher(None, [METEORS]), config=str(config)).tap("rotate")
    board.wait(2000).do("start kit; tap hard; tap pause; wait 300")
    assert board.flash.exists("save_a.bin")
    board.reboot().tap("right rotate").wait(300).tap("rotate")
    assert board.screen == "play" and "GAME_START" in board.signals()


def test_a_plain_programs_crash_is_shown_and_a_press_leads_back(simulate, tmp_path):
    main = with_launcher(None, [write_program(tmp_path, "x = 1\n1 / 0")])
    board = simulate(main, may_crash=True).tap("right rotate").wait(800)
    assert "CRASHED" in board.text and b'main.py", line 2' in board.flash.get("crash.txt")
    assert board.tap("left").wait(400).screen == "launcher"


@pytest.mark.parametrize("interpreter", [[], ["--micropython"]])
def test_state_names_the_launcher_and_a_programs_screen(tetris, tmp_path, micropython, interpreter):
    (script := tmp_path / "s.txt").write_text("state\ntap right\ntap rotate\nwait 400\nstate")
    status, output, errors = tetris("run", script, "--add", METEORS, *interpreter)
    states = [json.loads(line) for line in output.splitlines()]
    assert status == 0, errors
    seen = [(state["screen"], state["program_screen"]) for state in states]
    assert seen == [("launcher", None), (None, "title")]


def test_two_programs_of_one_name_are_refused(tetris, counters):
    status, _, errors = tetris("run", "-", "--add", counters[0], "--add", counters[0])
    assert status == 2 and "two programs would be called a" in errors


def test_a_flash_without_it_leaves_the_saves_and_a_users_file(tetris, board, counters, tmp_path):
    flash = ["flash", "--port", board.port, "--board", "pico", "--main", counters[0]]
    (counters[1].parent / "count.txt").write_text("5")
    assert tetris(*flash, "--add", counters[1])[0] == 0
    (board.folder / "programs/b/count.txt").write_text("77")
    assert tetris(*flash, "--add", counters[1])[0] == 0
    assert (board.folder / "programs/b/count.txt.bak").read_text() == "77"
    assert tetris(*flash)[0] == 0
    assert [path.name for path in (board.folder / "programs/b").iterdir()] == ["count.txt.bak"]


def test_only_a_build_with_tetris_has_nintendos_tune():
    assert not make_build(main=METEORS).has_borrowed_tune
    assert make_build(main=with_launcher(None, [METEORS])).has_borrowed_tune


def test_a_small_board_holds_small_programs_with_their_first_files_as_source(counters):
    build = make_build(board_named("blackpill"), main=with_launcher(counters[0], counters[1:]))
    assert {"programs/b/main.py", "programs/b/helper.mpy", "helper.mpy"} <= set(build.files)
