"""`build` and `flash` with --main."""

import subprocess

import pytest

from host_sim.hardware.boards import board_named
from tools.building.build import make_build, possible_builds
from tools.building.images.out_folder import write_files

PROGRAM = {
    "lesson.py": b"""\
import firmware.kernel.kernel as kernels
from firmware.kernel import timers
import helper
from parts.lamp import Lamp

class Mine(kernels.Kernel):
    pass

def late():
    from firmware.ui.font import SMALL
    return SMALL is not None

if __name__ == "__main__":
    kernel = Mine()
    kernel.add_task(1, priority=0, handler=lambda signal, value: print(signal, value))
    kernel.post(1, 2, helper.VALUE)
    kernel.run()
    print(isinstance(kernel, helper.Kernel), bool(timers.Timers(kernel)), Lamp.lit, late())
    helper.fail()
""",
    "helper.py": b"from firmware.kernel.kernel import Kernel\nVALUE = 3\ndef fail():\n  1 / 0\n",
    "parts/__init__.py": b"",
    "parts/lamp.py": b"from .state import LIT\nclass Lamp:\n  lit = LIT\n",
    "parts/state.py": b"LIT = 'lit'\n",
    "unused.py": b"not Python",
}


@pytest.fixture
def lesson(tmp_path):
    write_files(PROGRAM, tmp_path / "mine")
    return tmp_path / "mine" / "lesson.py"


def test_every_kind_of_build_runs_a_program_and_its_modules(micropython, tmp_path, lesson):
    for number, build in zip(range(3), possible_builds(main=lesson), strict=False):
        assert (build.linked, build.packed) == (number > 0, number > 1)
        write_files(build.files, folder := tmp_path / str(number))
        command = [micropython, "-c", "execfile('boot.py'); execfile('main.py')"]
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        output = result.stdout + result.stderr
        assert output.startswith("2 3\nTrue True lit True\n"), output
        assert 'helper.py", line 4' in output and 'main.py", line 19' in output
        assert not [path for path in build.files if "unused" in path]


def test_a_small_board_gets_only_what_the_program_needs(lesson):
    build = make_build(board_named("blackpill"), main=lesson)
    code = b"".join(build.files.values())
    assert b"marathon" not in code and len(code) < 12_000 and not build.has_borrowed_tune
    lesson.write_text("import time")
    for name in ("pico", "blackpill"):
        files = make_build(board_named(name), main=lesson).files
        assert set(files) == {"boot.py", "main.py", "firmware/files.txt"}


def test_machine_code_goes_as_source_for_the_board_to_compile(micropython, tmp_path, lesson):
    lesson.write_text("import helper\nprint(helper.minus(3))")
    fast = "@micropython.viper\ndef minus(n: int) -> int:\n  return -n\n"
    lesson.with_name("helper.py").write_text(fast)
    write_files(make_build(board_named("blackpill"), main=lesson).files, tmp_path / "board")
    assert subprocess.check_output([micropython, "main.py"], cwd=tmp_path / "board") == b"-3\n"


def test_flash_puts_a_program_on_the_board_and_the_next_removes_it(tetris, board, lesson):
    assert tetris("flash", "--port", board.port, "--board", "pico", "--main", lesson)[0] == 0
    assert board.files() == make_build(board_named("pico"), main=lesson).files
    lesson.write_bytes(b"\xef\xbb\xbfprint(1)\r\n")
    assert tetris("flash", "--port", board.port, "--main", lesson)[0] == 0
    assert set(board.files()) == {"boot.py", "main.py", "firmware/files.txt"}
    assert board.files()["main.py"] == b"print(1)\r\n"


@pytest.mark.parametrize(
    "text, message",
    [
        (b"\ndef f(:", "lesson.py, line 2"),
        (b"\nmatch 1:\n  case _: pass", 'lesson.py", line 2'),
        (b"\n# caf\xe9", "lesson.py, line 2: this is not UTF-8"),
        (b"\nimport dataclasses", "line 2: MicroPython has no module dataclasses"),
        (b"\nimport firmware.kernal", "line 2: there is no module firmware.kernal"),
        (b"\nfrom firmware.kernel.kernel import Kernal", "line 2: firmware.kernel.kernel has no"),
        (b"\nfrom . import helper", "line 2: only a package"),
        (b"import unused", "unused.py, line 1"),
        (None, "cannot read"),
    ],
)
def test_a_bad_program_is_named_before_anything_is_touched(tetris, tmp_path, lesson, text, message):
    (lesson.parent / "unused.py").write_text("not Python at all")
    lesson.write_bytes(text) if text else lesson.unlink()
    for command in (["build", "--out", tmp_path / "out"], ["flash", "--port", tmp_path / "none"]):
        status, _, errors = tetris(*command, "--main", lesson)
        assert status == 2 and message in errors and not (tmp_path / "out").exists()


def test_setting_a_name_in_a_linked_module_is_refused(tetris, tmp_path, lesson):
    lesson.write_text("from firmware.kernel import timers\ntimers.Timers = None")
    status, _, errors = tetris(
        "build", "--out", tmp_path / "o", "--board", "pyboard", "--main", lesson
    )
    assert status == 2 and "line 2: on this board only a function" in errors
