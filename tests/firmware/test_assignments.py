"""The recipes of docs/extending.md for a piece, points and a setting, taken from that page."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from host_sim.errors import InputError
from host_sim.piece_check import check_pieces
from host_sim.simulator import load_firmware
from tests.conftest import ROOT

# For each section: the file of each of its snippets, and the text that this goes before.
RECIPES = {
    "A rule set": [("game/rules.py", "# fmt: on\n\nRULE_NAMES")],
    "A piece": [("game/pieces.py", ")\n# fmt: on\nKINDS")],
    "Points for each piece": [("game/rules.py", "# fmt: on\n\nRULE_NAMES")],
    "A setting": [("ui/settings.py", '    "tiles"'), ("ui/screens/setting.py", '    (b"BACK"')],
}


def follow_recipes(root):
    page = (ROOT / "docs" / "extending.md").read_text("utf-8")
    for title, places in RECIPES.items():
        section = page.split(f"## {title}\n")[1].split("\n## ")[0]
        snippets = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
        for (name, anchor), snippet in zip(places, snippets, strict=True):
            text = (root / "firmware" / name).read_text("utf-8")
            if snippet not in text:  # or someone has followed it already
                assert anchor in text
                (root / "firmware" / name).write_text(text.replace(anchor, snippet + anchor, 1))


def test_a_new_piece_its_points_and_a_setting_outlast_a_power_cut(tmp_path):
    for name in ("assets", "firmware", "host_sim", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("boot.py", "main.py"):
        shutil.copy(ROOT / name, tmp_path)
    follow_recipes(tmp_path)
    script = (
        "wait 1200; tap right; tap rotate; tap left; tap left; tap rotate; tap right; tap rotate;"
        "pieces VVV; stack x........x; start steady; tap hard; tap rotate; tap pause; wait 300;"
        "reboot; wait 1500; tap rotate; wait 300; state"
    )
    command = [sys.executable, "-m", "tools", "run", "-"]
    result = subprocess.run(
        command, cwd=tmp_path, input=script.replace(";", "\n"), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    state = json.loads(result.stdout)
    assert state["stack"][-2:] == ["....V.....", "x..VV....x"]
    assert (state["piece"]["kind"], len(state["piece"]["cells"]), state["next"]) == ("V", 3, "V")
    assert (state["score"], state["settings"]["banners"]) == (5, 0)


@pytest.mark.parametrize(
    "piece, reason",
    [
        (("P", "##..", "###."), "has 5 cells"),
        (("P", "....", "...."), "has 0 cells"),
        (("P", "#...", "..#."), "must touch"),
        (("T", "#...", "#..."), "letter of its own"),
        (("X", "#...", "#..."), "X stands for garbage"),
        (("P", "#..", "#.."), "two rows of four"),
        (("P", "#...", "#...", "#..."), "two rows of four"),
        (("P", "o...", "#..."), "# and . only"),
    ],
)
def test_any_other_piece_is_refused_with_the_reason(piece, reason):
    with pytest.raises(InputError, match=re.escape(reason)):
        check_pieces((*load_firmware("firmware.game.pieces").PIECES, piece))
