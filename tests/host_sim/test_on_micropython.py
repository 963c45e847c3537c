"""`tetris run --micropython`."""

import re

import pytest
from PIL import Image

from tests.conftest import ROOT

pytestmark = pytest.mark.usefixtures("micropython")

LEAK = "import time\nkept = []\nwhile True:\n    kept.append(bytearray(500))\n    time.sleep_ms(1)"


def heap_of(errors):
    return tuple(
        map(float, re.search(r"Heap: (\S+) KiB at the peak, of (\d+) KiB\n", errors).groups())
    )


@pytest.mark.parametrize(
    "script, options",
    [
        ("start modern\ntap left\ntap hard\nwait 200", ["--panel", "sh1106"]),
        (
            "wait 300\ntap rotate\nwait 500\ntap left",
            ["--main", ROOT / "examples/lesson_4_snake.py"],
        ),
    ],
)
def test_states_shots_films_and_the_trace_are_those_of_cpython(tetris, tmp_path, script, options):
    shot, film = tmp_path / "shot.png", tmp_path / "film.gif"
    (tmp_path / "script.txt").write_text(f"{script}\nshot {shot}\nstate")

    def results(*more):
        status, output, errors = tetris(
            "run", tmp_path / "script.txt", "--seed", 1, "--trace", "--gif", film, *options, *more
        )
        pictures = shot.read_bytes(), film.read_bytes()
        shot.unlink(), film.unlink()
        return status, output, re.sub("Heap: .*\n", "", errors), pictures

    here = results()
    assert here[0] == 0 and " from " in here[2]
    assert results("--micropython") == here


def test_a_shot_needs_no_film(command, tmp_path):
    source = "import machine, ssd1306\noled = ssd1306.SSD1306_I2C(128, 64, machine.I2C(0))\n"
    source += "oled.fill_rect(3, 4, 5, 6, 1)\noled.show()"
    command(source, f"wait 100; shot {tmp_path}/shot.png", "--micropython")
    with Image.open(tmp_path / "shot.png") as shot:
        assert shot.getbbox() == (3, 4, 8, 10)


@pytest.mark.parametrize("options, heap_kib", [([], 232), (["--heap", 40], 40)])
def test_a_leak_ends_in_a_memory_error_with_its_line(command, options, heap_kib):
    status, _, errors = command(LEAK, "wait 2000", "--micropython", *options)
    assert status == 1 and re.search(r'main.py", line 4, in <module>\nMemoryError', errors)
    peak, size = heap_of(errors)
    assert size == heap_kib and peak > 0.9 * size


def test_the_peak_counts_what_is_kept_and_not_the_garbage(command):
    source = "import time\nkept = [(n,) for n in range(%d)]\nwhile True:\n"
    source += "    [0] * 500\n    time.sleep_ms(1)"
    runs = [command(source % count, "wait 500", "--micropython") for count in (0, 2000)]
    (empty, _), (filled, _) = (heap_of(errors) for _, _, errors in runs)
    assert empty < 8 and 35 < filled - empty < 60  # 39 KiB on a board


def test_the_flash_folder_is_shared_with_cpython(command, tmp_path):
    flash = ("--flash", tmp_path / "flash")
    command("with open('best', 'w') as file: file.write('7')", "wait 1", "--micropython", *flash)
    assert command("print(open('best').read())", "wait 1", *flash)[2] == "7\n"


def test_a_bad_step_is_named_with_its_line(command):
    status, _, errors = command("pass", "wait 1; start kit", "--micropython")
    assert status == 2 and "line 2" in errors and "a step of Tetris" in errors


@pytest.mark.parametrize(
    "options, message",
    [
        (["--heap", 64], "--heap needs --micropython"),
        (["--micropython", "--heap", 1], "16"),
        (["--micropython", "--boards", 2], "it runs one board"),
    ],
)
def test_bad_options_are_named(command, options, message):
    status, _, errors = command("pass", "wait 1", *options)
    assert status == 2 and message in errors


def test_with_no_interpreter_it_says_how_to_get_one(command, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("tools.unix_port.INSTALLED", tmp_path / "none")
    status, _, errors = command("pass", "wait 1", "--micropython")
    assert status == 1 and "put Unix MicroPython on PATH, or else micromamba" in errors
