"""The programs of docs/tutorial.md, on CPython and on real MicroPython."""

import re

import pytest

from host_sim.scripting.script import parse_script
from tests.conftest import ROOT
from tests.support.portable.own_program import run_program
from tools.unix_port import call

LESSONS = sorted((ROOT / "examples").glob("lesson_*.py"))
EATING = "wait 300; tap rotate; wait 2500"  # the first food lies straight ahead


@pytest.fixture
def lesson(micropython, built):
    """Runs it on both, and returns the states, which have to be the same."""

    def run(number, script):
        main = str(LESSONS[number - 1])
        steps = parse_script(script.replace(";", "\n"))
        said, states = run_program(main, steps)
        name = "tests.support.portable.own_program.run_program"
        assert call(micropython, built, name, main, steps) == [said, states]
        assert said == ""
        return states

    return run


def test_the_led_blinks_once_a_second(lesson):
    states = lesson(1, "wait 250;" + "state; wait 500;" * 4)
    assert [bool(state["led"]) for state in states] == [True, False, True, False]


def test_the_metronome_follows_the_buttons(lesson):
    def beats(buttons):
        states = lesson(2, f"wait 300; {buttons}; wait 100;" + "wait 30; state;" * 200)
        return sum(state["buzzer_hz"] > 0 for state in states), states[-1]["panel"]

    (usual, picture), (slow, other_picture) = beats("wait 0"), beats("tap left;" * 6 + "wait 0")
    assert (usual, slow) == (12, 6) and picture != other_picture


def test_the_jukebox_plays_the_chosen_song_until_a_press(lesson):
    chosen, high, low, back = lesson(
        3,
        "wait 300; tap left; wait 100; state; tap rotate; wait 100; state; wait 400; state;"
        "tap right; wait 100; state",
    )
    assert [state["buzzer_hz"] for state in (chosen, high, low, back)] == [0, 1400, 1050, 0]
    assert chosen["panel"] == back["panel"] != high["panel"] != low["panel"]


def test_snakes_best_score_outlasts_a_power_cut(lesson):
    script = f"wait 300; state; {EATING}; wait 5000; state; reboot; wait 300; state"
    fresh, after_the_game, rebooted = (state["panel"] for state in lesson(4, script))
    assert len({fresh, after_the_game, rebooted}) == 3


def test_snake_eats_steers_and_dies_at_the_wall(make_handheld):
    handheld = make_handheld(main=str(LESSONS[3])).do(EATING)
    program = handheld.simulator.loader.modules["__main__"]
    assert (program.snake.score, len(program.snake.body)) == (1, 4)
    handheld.tap("left left").wait(400)  # two bends in one step are a U, and no bite
    assert program.snake.body[0] == (12, 4)
    handheld.wait(4000).do("reboot; wait 300")
    assert handheld.simulator.loader.modules["__main__"].storage.get("best") >= 1


def test_the_tutorial_quotes_the_code_as_it_is():
    tutorial = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    paths = [*ROOT.glob("examples/**/*.py"), *ROOT.glob("firmware/**/*.py")]
    sources = {line.strip() for path in paths for line in path.read_text("utf-8").splitlines()}
    blocks = re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL)
    assert len(blocks) >= len(LESSONS) == 4
    assert {line.strip() for block in blocks for line in block.splitlines()} <= sources
    assert all(path.name in tutorial for path in LESSONS)
