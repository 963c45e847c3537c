"""Code that a learner may add does the same on a board as in the simulator, or is refused."""

import subprocess
from textwrap import dedent

import pytest

from host_sim.errors import InputError
from tests.checkouts import firmware_with
from tools.building.build import write_files
from tools.building.compiler import compile_linked, compile_source
from tools.building.linker import Linker

# For each: the entry module `a`, then `b` and `c`.
PROGRAMS = {
    "a private method that only a subclass calls": [
        """
        class Base:
            def _beep(self): return "beep"
        class Child(Base):
            def go(self): return self._beep()
        print(Child().go())
        """
    ],
    "a mixin": [
        """
        class Scored:
            def begin(self): self._score = 100
            def score(self): return self._score
        class Blinking:
            def blink(self): self._lit = True
        class Both(Scored, Blinking): pass
        both = Both(); both.begin(); both.blink(); print(both.score())
        """
    ],
    "a base class under another name": [
        """
        from firmware.b import Base as Parent
        class Child(Parent):
            def go(self): self._mine = 2; return self.get()
        print(Child().go())
        """,
        "class Base:\n def __init__(self): self._value = 1\n def get(self): return self._value",
    ],
    "a private property": [
        """
        class Lamp:
            @property
            def _level(self): return self._stored
            @_level.setter
            def _level(self, level): self._stored = level
            def go(self): self._level = 3; return self._level
        print(Lamp().go())
        """
    ],
    "a capital name that a function changes": [
        "from firmware.b import harden\nprint(harden())",
        "MODE = 'easy'\ndef harden():\n global MODE\n MODE = 'hard'\n return MODE",
    ],
    "a capital name that is set twice": [
        "from firmware.b import T, U, V\nprint(T, U, V)",
        "T = (1, 2)\nU = list(T)\nT += (3,)\nV = b'A'\nif U:\n V = b'B'",
    ],
    "names that are set together": [
        "from firmware.b import W, H, X, Y\nprint(W, H, X, Y)",
        "W, H = 128, 64\nX = Y = (1, 2)",
    ],
    "a local name that hides a constant": [
        "SIZE = (1, 2)\ndef f():\n SIZE = (3, 4)\n return SIZE\nprint(f(), (lambda SIZE: SIZE)(5))"
    ],
    "a class attribute named like a constant": [
        "TITLE = b'a'\nclass K:\n OLD = TITLE\n TITLE = b'b'\n NEW = TITLE\n"
        " def get(self): return TITLE\nprint(K.OLD, K.TITLE, K.NEW, K().get())"
    ],
    "a keyword named like another module's variable": [
        "from firmware.b import A\nfrom firmware.c import f\nprint(A, f(row=2))",
        "row = 1\nA = [row for row in range(row + 1)]",
        "row = 5\ndef f(row=row): return row",
    ],
    "one private name in two modules": [
        "from firmware.b import g\nfrom firmware.c import h\nprint(g(), h())",
        "if True:\n def _f(): return 1\ndef g(): return _f()",
        "if True:\n def _f(): return 2\ndef h(): return _f()",
    ],
    "a constant and a variable of one name": [
        "from micropython import const\nfrom firmware.b import f\nsize = const(3)\n"
        "WIDE: int = const(size * 2)\nprint(f(), size, WIDE)",
        "def f():\n size = WIDE = 7\n return size + WIDE",
    ],
    "a module that may be missing": [
        "from firmware.b import has_math\nmath = 4\nprint(has_math(), math)",
        "try:\n import math\nexcept ImportError:\n math = None\n"
        "def has_math(): return math.floor(2.5)",
    ],
}


def output_of(micropython, folder, module):
    command = [micropython, "-c", f"import {module}"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("sources", PROGRAMS.values(), ids=PROGRAMS)
def test_joined_code_does_what_its_source_does(micropython, tmp_path, sources):
    modules = zip("abc", sources, strict=False)
    write_files({f"firmware/{name}.py": dedent(text).encode() for name, text in modules}, tmp_path)
    joined = Linker(tmp_path, {}).link("firmware.a")
    (tmp_path / "joined.mpy").write_bytes(compile_source(joined, "joined"))
    expected = output_of(micropython, tmp_path, "firmware.a")
    assert expected and output_of(micropython, tmp_path, "joined") == expected


@pytest.mark.parametrize(
    "lines, advice",
    [
        ("if True:\n from firmware.ui.font import SMALL", r"line \d+: import firmware at the top"),
        ("def f():\n import firmware.ui.font", r"line \d+: write it as: from"),
        ("def f():\n from firmware.ui.font import SMALL", "font is always loaded"),
        ("def f():\n from firmware.ui.sleep import const", "defines no public const"),
        ("from firmware.start import app", "a function changes app"),
        ("def round(number): pass", "round is built into Python"),
        ("OFF = 3", "OFF is imported"),
        ("class K:\n SIZE = const(3)", r"line \d+: const\(\) belongs at the top"),
        (
            "from firmware.game.phases import status_of as status\n"
            "def f(status_of=0): return status(status_of), f(status_of=1)",
            "a local name hides an imported one",
        ),
    ],
)
def test_what_would_work_differently_on_a_board_is_refused(tmp_path, lines, advice):
    with pytest.raises(InputError, match=advice):
        compile_linked(firmware_with(lines, tmp_path), ["pico"], ())
