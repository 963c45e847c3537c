"""`tetris run --boards 2`."""

import json

import pytest
from PIL import Image

from tests.support.programs import write_program
from tests.support.save_files import sealed

BOTH = "board 1; state; board 2; state;"


@pytest.fixture
def run(tetris, tmp_path):
    def run(script, *options, boards=2):
        (tmp_path / "script.txt").write_text(script.replace(";", "\n"))
        status, output, errors = tetris(
            "run", tmp_path / "script.txt", "--boards", boards, *options
        )
        assert status == 0, errors
        return [json.loads(line) for line in output.splitlines()], errors

    return run


def each(states, key):
    return [state[key] for state in states]


def test_a_match_with_each_boards_own_pieces_and_stack(run):
    tower = "/".join(["x........."] * 18)
    states, _ = run(
        "pieces T; start versus; wait 500; pieces O; stack xxxx..xxxx/xxxx..xxxx; start versus;"
        f"board 2; pieces I; stack {tower}; start versus; wait 1500; {BOTH}"
        f"wire off; wait 900; {BOTH} wire on; wait 1400;"
        f"board 1; tap hard; wait 200; {BOTH} tap hard; wait 200; {BOTH}"
    )
    began, pulled, attacked, ended = zip(states[::2], states[1::2], strict=True)
    assert [state["piece"]["kind"] for state in began] == ["O", "I"]
    assert each(began, "board") == [1, 2] and began[0]["next"] == began[1]["next"]
    assert each(pulled, "screen") == ["pause", "pause"]
    assert each(attacked, "garbage") == [0, 11] and each(ended, "outcome") == ["won", "lost"]


def test_reboot_saves_seed_and_shot_concern_one_board(run, tmp_path):
    saves = sealed({"charts": {"kit": [70]}}, 0).hex()
    states, _ = run(
        f"board 2; saves {saves}; wait 1100; reboot; {BOTH} shot {tmp_path}/2.png; board 1;"
        f"shot {tmp_path}/1.png; seed 4; start modern; board 2; seed 5; start modern; {BOTH}"
    )
    assert each(states[:2], "screen") == ["menu", "logo"]
    assert [state["charts"]["kit"] for state in states[:2]] == [[], [70]]
    assert (tmp_path / "1.png").read_bytes() != (tmp_path / "2.png").read_bytes()
    alone = [run(f"seed {seed}; start modern; state", boards=1)[0][0] for seed in (4, 5)]
    assert each(states[2:], "next") == each(alone, "next")


def test_each_board_keeps_its_own_saves_and_the_first_the_usual_ones(run, tmp_path):
    flash = ("--flash", tmp_path / "flash")
    run("start kit; tap pause; board 2; start modern; tap pause; wait 100", *flash)
    resume = "wait 1100; tap rotate; state;"
    assert each(run(resume + "board 2;" + resume, *flash)[0], "rules") == ["kit", "modern"]
    assert run(resume, *flash, boards=1)[0][0]["status"] == "GAME_ON"


def test_the_trace_and_the_film_show_both(run, tmp_path):
    outputs = ("--trace", "--mermaid", tmp_path / "d.txt", "--gif", tmp_path / "f.gif")
    _, errors = run("wait 99; board 2; start kit; wait 99", "--only", "SCREEN_ENTRY", *outputs)
    assert [line[:2] for line in errors.splitlines()] == ["1:", "2:", "2:"]
    assert "as screen 2" in (tmp_path / "d.txt").read_text()
    with Image.open(tmp_path / "f.gif") as film:
        film.seek(film.n_frames - 1)
        left, right = (film.crop((x, 0, x + 536, 280)).tobytes() for x in (0, 536))
        assert film.size == (1072, 280) and left != right


def test_two_copies_of_a_program_talk_and_differ(run, tmp_path):
    source = """
        import machine, random
        uart = machine.UART(0, 9600, timeout=100)
        machine.lightsleep(5)
        uart.write("%d %d\\n" % (machine.unique_id()[-1], random.getrandbits(20)))
        print(uart.readline().decode(), end="")
    """
    _, said = run("wait 200", "--main", write_program(tmp_path, source))
    ids, luck = zip(*map(str.split, said.splitlines()), strict=True)
    assert sorted(ids) == ["1", "2"] and luck[0] != luck[1]


@pytest.mark.parametrize(
    "script, options, error",
    [
        ("state;board 2", (), "line 2: board 2 needs two boards; add --boards 2"),
        ("state;wire off", (), "line 2: wire off needs two boards"),
        ("state;board 3", ("--boards", 2), "line 2: there is no board '3'"),
        ("state;wire cut", ("--boards", 2), "choose from off, on"),
        ("state;stack xx.xx;board 2;start custom;board 1;start kit", ("--boards", 2), "5 by 1"),
        ("state", ("--boards", 2, "--config", "picoboy"), "name tx and rx under [link]"),
    ],
)
def test_a_bad_script_is_refused_before_it_runs(tetris, tmp_path, script, options, error):
    (tmp_path / "script.txt").write_text(script.replace(";", "\n"))
    status, output, errors = tetris("run", tmp_path / "script.txt", *options)
    assert status and not output and error in errors
