"""The recipes of docs/extending.md, in the words of release 1.0, all in one checkout."""

import json
import shutil
import subprocess
import sys

from tests.conftest import ROOT
from tests.support.checkouts import firmware_with
from tools.building.old_names import uses_old_names
from tools.building.sources import read_sources

ABOUT = """
from firmware.ui.font import SMALL
from firmware.ui.screen import Screen
from firmware.ui.tunes import TUNE_FANFARE


class AboutScreen(Screen):
    def enter(self) -> None:
        self.ui.sound.effect(TUNE_FANFARE)

    def press(self, button: int) -> None:
        self.ui.show("setting")

    def paint(self) -> None:
        self.painter.title(b"ABOUT")
        self.painter.text_centred(SMALL, b"MADE BY ME", 30)


SCREEN = AboutScreen
"""
BLITZ = '    Rules("blitz", (100, 300, 500, 800), guideline=True, level_step=3, limit_ms=1000),\n'
F446 = """    _nucleo(
        "nucleo-f446re", "NUCLEO-F446RE with STM32F446xx", 47, _A + _B_OF_F411 + _C,
        "PA5 PA7 PC7 PB6 PA9", {1: ("PB8", "PB9")}, {1: _SPI_A}, has_usb=False,
    ),
"""
# The file, the text to put something before, and what to put there.
INSERTIONS = (
    ("firmware/game/rules.py", ")\nif HAS_GARBAGE:", BLITZ),
    ("firmware/ui/screens/setting.py", '    (b"BACK"', '    (b"ABOUT", "about"),\n'),
    ("assets/tunes.txt", "== TUNE_CLICK", "== TUNE_FANFARE\nC6:10 E6:10 G6:10 0:5 C7:30\n"),
    ("firmware/boards/names.py", '    ("PYBv1.1"', '    ("NUCLEO-F446RE", "nucleo_f446re"),\n'),
    ("host_sim/hardware/boards.py", ")\n# fmt: on\n\nBOARD_NAMES", F446),
)
PLAY_EVERYWHERE = """
import json, sys
from pathlib import Path
from host_sim.hardware.boards import board_named
from host_sim.scripting.script import parse_script
from tests.support.portable.replay import replay
from tools.building.assets import write_assets
from tools.building.build import possible_builds
from tools.unix_port import call

write_assets(Path.cwd())
micropython, steps = sys.argv[1], parse_script(sys.argv[2])
seen = [replay(steps, "nucleo-f446re")]
for board in ("pico", "nucleo-f446re"):  # plain, and linked
    files = next(possible_builds(board_named(board))).files
    seen.append(call(micropython, files, "tests.support.portable.replay.replay", steps, board))
print(json.dumps([[state for state, _ in each] for each in seen]))
"""


def test_a_rule_set_a_screen_a_tune_and_a_board_work_from_source_plain_and_linked(
    micropython, tmp_path
):
    for name in ("assets", "firmware", "host_sim", "tools", "tests/support/portable"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("boot.py", "main.py", "tests/__init__.py", "tests/support/__init__.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    for name, anchor, addition in INSERTIONS:
        before, found, after = (tmp_path / name).read_text("utf-8").partition(anchor)
        assert found, name
        (tmp_path / name).write_text(before + addition + found + after, "utf-8")
    (tmp_path / "firmware/ui/screens/about.py").write_text(ABOUT)
    boards = tmp_path / "firmware" / "boards"
    shutil.copy(boards / "nucleo_f411re.py", boards / "nucleo_f446re.py")

    script = (
        "wait 1000;tap right;tap rotate;tap left;tap left;tap rotate;wait 40;state;tap left;state;"
    )
    script += "start blitz;tap hard;wait 4000;state"
    command = [sys.executable, "-c", PLAY_EVERYWHERE, micropython, script.replace(";", "\n")]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    for about, back, ended in json.loads(result.stdout.splitlines()[-1]):
        assert (about["screen"], about["buzzer_hz"], back["screen"]) == ("about", 1319, "setting")
        assert ended["status"] != "GAME_ON" and ended["charts"]["blitz"] == [ended["score"]]


def test_a_linked_build_keeps_the_old_names_only_for_code_that_uses_them(tmp_path):
    assert not uses_old_names(read_sources(ROOT))
    assert uses_old_names(read_sources(firmware_with("def f(ui):\n    ui.save()", tmp_path)))
