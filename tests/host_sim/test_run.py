"""`tetris run` and the script format."""

import io
import json
import subprocess
import sys
import weakref

import pytest
from PIL import Image
from PIL.ImageSequence import Iterator

from host_sim.errors import ToolError
from host_sim.scripting.headless import run_script
from host_sim.scripting.script import SCRIPT_LIMIT_KIB
from host_sim.simulator import Simulator
from tests.conftest import ROOT
from tests.support.handheld import SETTING_ROWS
from tests.support.typed_files import WAYS_TO_SAVE

EXAMPLE = ROOT / "examples" / "tetris.txt"


@pytest.fixture
def run(tetris, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_script(script, *options):
        data = script.replace(";", "\n").encode() if isinstance(script, str) else script
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        return tetris("run", "-", *options)

    return run_script


def test_state_is_one_line_of_json_and_the_trace_goes_to_standard_error(tetris):
    status, output, errors = tetris("run", EXAMPLE, "--seed", 1, "--trace")
    state = json.loads(output)
    assert status == 0 and "state  TT_GAME_STATE_LINES_CLEARED 4" in errors
    assert state["piece"] == {"kind": "T", "cells": [[3, 1], [4, 0], [4, 1], [5, 1]]}
    assert (state["screen"], state["status"], state["rules"]) == ("game", "GAME_ON", "kit")
    assert (state["score"], state["level"], state["lines"], state["hold"]) == (160, 1, 4, None)
    assert (state["stack"], state["charts"]["kit"]) == ([".........."] * 20, [])
    assert len(state["next"]) == 1 and state["bus_bytes"] > 1024 and state["buzzer_hz"] >= 0


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
def test_however_it_is_saved_it_runs_the_same(run, way):
    text = EXAMPLE.read_text()
    assert run(WAYS_TO_SAVE[way](text), "--seed", 1) == run(text.encode(), "--seed", 1)


@pytest.mark.parametrize(
    "line, message",
    [
        ("wiat 5", "did you mean wait?"),
        ("wait", "as in: wait 500"),
        ("wait -5", "not a whole number"),
        ("wait 5 s", "not a whole number"),
        ("tap up", "there is no button 'up'"),
        ("start tetris", "there is no rule set"),
        ("pieces TX", "letters I, O, T"),
        ("stack xxxxxxxxxx", "is full"),
        ("stack xxxx./xxxxx.", "not as wide"),
        ("stack xxxx.;start kit", "the field of kit is 10 by 20"),
        ("shot picture.jpg", "must end in .png"),
        ("state now", "nothing may follow"),
    ],
)
def test_a_bad_line_is_named_before_anything_runs(run, tmp_path, line, message):
    status, output, errors = run(f"state;shot first.png;# comment;;{line}")
    assert (status, output, list(tmp_path.iterdir())) == (2, "", [])
    assert "line 5: " in errors and message in errors


def test_the_size_limit(run):
    status, _, errors = run(b"\n" * (SCRIPT_LIMIT_KIB * 1024 + 1))
    assert status == 2 and "larger than the limit" in errors


def test_one_seed_gives_one_game(run):
    first, again, other = (run("start modern;tap hard;state", "--seed", n) for n in (5, 5, 6))
    assert first == again != other


def test_the_flash_is_thrown_away_unless_a_folder_is_named(run):
    game = "start modern;" + "tap hard;" * 25 + "reboot;state"
    for options, results in (((), 1), ((), 1), (("--flash", "f"), 1), (("--flash", "f"), 2)):
        assert len(json.loads(run(game, *options)[1])["charts"]["modern"]) == results


def test_a_shot_is_the_panel(run):
    assert run("wait 1100;shot pictures/menu.png")[0] == 0
    with (
        Image.open("pictures/menu.png") as shot,
        Image.open(ROOT / "tests/screens/wide/menu.png") as menu,
    ):
        assert shot.convert("1").tobytes() == menu.tobytes()


def test_filming_changes_nothing_and_colour_is_an_option(run):
    script = "pieces TIO;start kit;wait 700;tap hard;wait 1000;state"
    plain = run(script, "--seed", 1)
    assert run(script, "--seed", 1, "--gif", "a.gif") == plain
    assert run(script, "--seed", 1, "--gif", "b.gif", "--colour") == plain
    counts = []
    for name in ("a.gif", "b.gif"):
        with Image.open(name) as film:
            assert film.n_frames >= 4
            film.seek(film.n_frames - 1)
            counts.append(len(film.convert("RGB").getcolors()))
    assert counts == [2, 5]  # black, white, and the pieces: locked, falling and next


@pytest.mark.parametrize(
    "options",
    [
        ("--board", "uno"),
        ("--panel", "lcd"),
        ("--seed", "x"),
        ("--config", "none.toml"),
        ("--gif", "no/a.gif"),
    ],
)
def test_a_bad_option_is_named(run, options):
    status, output, errors = run("state", *options)
    assert (status, output) == (2, "") and options[1] in errors


def test_a_film_holds_each_picture_for_its_time_whichever_way_up(run):
    to_view = "tap right;" * SETTING_ROWS.index("view")
    script = f"wait 1000;tap right;tap rotate;{to_view}wait 200;shot wide.png;tap rotate;wait 400"
    assert run(script + ";shot tall.png", "--gif", "a.gif", "--scale", 2)[0] == 0
    with Image.open("a.gif") as film, Image.open("wide.png") as wide:
        frames = [(frame.convert("L"), frame.info["duration"]) for frame in Iterator(film)]
        assert (film.size, film.info["loop"]) == ((256, 256), 0)
        assert wide.tobytes() in [frame.crop((0, 64, 256, 192)).tobytes() for frame, _ in frames]
    assert sum(ms for _, ms in frames) == 1880 + 80 * SETTING_ROWS.index("view")
    left, _, right, _ = frames[-1][0].getbbox()
    assert left >= 64 and right <= 192


def test_a_film_keeps_only_a_few_pictures_in_memory(run, tmp_path, monkeypatch):
    alive, most, make = weakref.WeakValueDictionary(), [], Image.Image.__init__

    def counted(image):
        make(image)
        alive[id(image)] = image
        most.append(len(alive))

    monkeypatch.setattr(Image.Image, "__init__", counted)
    assert run("start modern;" + "tap left;tap right;" * 20, "--gif", "a.gif")[0] == 0
    with Image.open("a.gif") as film:
        assert film.n_frames >= 40 and max(most) < 15


@pytest.mark.parametrize("recovery", ["tap right", "reboot"])
def test_a_crash_is_a_failure_even_if_the_game_came_back(tmp_path, capsys, recovery):
    simulator, script = Simulator(), tmp_path / "script.txt"
    script.write_text(f"start kit\ntap left\nwait 700\nstate\n{recovery}\nwait 1500\nstate")

    def spoil():
        simulator.loader.load("firmware.game.block").Block.shift = None

    simulator.before_boot.append(spoil)
    with pytest.raises(ToolError, match="crashed"):
        run_script(simulator, str(script))
    states = map(json.loads, capsys.readouterr().out.splitlines())
    assert [state["screen"] for state in states] == ["crash", "menu"]


def test_a_flash_folder_takes_one_simulator_and_is_free_once_that_is_killed(run, tmp_path):
    hold = (
        "import pathlib, sys\nfrom host_sim.front_ends.flash_lock import locked_flash\n"
        "with locked_flash(pathlib.Path(sys.argv[1])):\n    print(flush=True)\n    input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", hold, tmp_path], cwd=ROOT, **pipes) as first:
        first.stdout.readline()
        status, output, errors = run("state", "--flash", ".")
        first.kill()
    assert (status, output) == (1, "") and "another simulator is using" in errors
    assert run("state", "--flash", ".")[0] == 0
