"""A recording by release 1.0 goes round the ends of lists that have grown since."""

import json
from itertools import groupby

from host_sim.scripting.script import RECORDING_FORMAT
from tests.conftest import ROOT

# By its `tetris play --record`. It goes both ways round the Menu, right round Pause, left round
# Game Over, and through all the charts. These are the screens that release 1.0 shows for it.
RECORDING = (ROOT / "tests" / "samples" / "release-1.0-recording.txt").read_text("utf-8")
SCREENS = "menu standby menu game pause game game_over menu charts clear_chart"


def screens_of(tetris, path, text):
    path.write_text(text.replace("\npress", "\nstate\npress"), "utf-8")
    status, output, _ = tetris("run", path)
    assert status == 0
    shown = (json.loads(line)["screen"] for line in output.splitlines())
    return " ".join(screen for screen, _ in groupby(shown))


def test_it_replays_with_the_released_menus(tetris, tmp_path):
    assert screens_of(tetris, tmp_path / "old.txt", RECORDING) == SCREENS


def test_a_recording_that_names_its_format_has_todays_menus(tetris, tmp_path):
    text = RECORDING.replace("\n", f"\n{RECORDING_FORMAT}\n", 1)
    assert screens_of(tetris, tmp_path / "new.txt", text).startswith("menu mode")
