"""`tetris web` and `tetris play --browser`, and their sites in a real browser."""

import base64
import io
import json
import re
import shutil
import subprocess
import zlib
from urllib.request import urlopen

import pytest
from PIL import Image

from host_sim.scripting.script import parse_script
from tests.conftest import ROOT
from tests.support.browser_tab import until
from tests.support.save_files import sealed
from tools.building.images.out_folder import write_files

pytestmark = pytest.mark.xdist_group("browser")

METEORS = ROOT / "examples" / "lesson_5_meteors" / "main.py"


def unpacked(path):
    return json.loads(zlib.decompress(path.read_bytes()))


def test_the_site_is_small_and_replaces_only_its_own_files(site, tmp_path, tetris):
    assert sum(path.stat().st_size for path in site.iterdir()) < 2_000_000
    (site / "CNAME").write_text("mine")
    status, output, _ = tetris("web", "--out", site)
    assert status == 0 and "Nintendo" in output
    assert (site / "CNAME").read_text() == "mine"
    (tmp_path / "index.html").write_text("mine")
    status, _, errors = tetris("web", "--out", tmp_path)
    assert (status, [path.read_text() for path in tmp_path.iterdir()]) == (2, ["mine"])
    assert "index.html would be overwritten" in errors


def test_play_serves_the_page_on_loopback_until_ctrl_c(site, tetris, monkeypatch):
    seen = []

    def visit(url):
        seen.extend([url, urlopen(url).read()])
        raise KeyboardInterrupt

    monkeypatch.setattr("webbrowser.open", visit)
    assert tetris("play", "--browser", "--http-port", 0, "--seed", 3)[0] == 0
    assert seen[0].startswith("http://127.0.0.1:") and seen[0].endswith("/?seed=3")
    assert b"<title>AK Tetris" in seen[1]
    assert tetris("play", "--browser", "--http-port", 0, "--main", METEORS)[0] == 0
    assert b"<title>Meteors" in seen[3]


def test_scripts_give_the_frames_and_states_of_tetris_run(open_tab, tetris, tmp_path):
    tab = open_tab()
    moves = "tap left\nSHOT\ntap rotate\nwait 700\nSHOT\ntap hard\nwait 400\nSHOT\nstate\n"
    game = "SHOT\nwait 1200\nSHOT\nseed 7\nstart modern\n" + moves
    turned = [
        f"saves {sealed({'settings': {'turns': turns}}, 1).hex()}\nstart kit\nwait 200\nSHOT\n"
        for turns in (1, 2, 3)
    ]
    snake = ROOT / "examples" / "lesson_4_snake.py"
    for script, main, turns in (
        (game + "".join(turned), None, [0, 0, 0, 0, 0, 1, 2, 3]),
        ("seed 7\nwait 600\ntap rotate\n" + moves, snake, [0, 0, 0]),
    ):
        for number in range(len(turns)):
            script = script.replace("SHOT", f"shot {tmp_path}/{number}.png", 1)
        (tmp_path / "script.txt").write_text(script)
        printed = tetris("run", tmp_path / "script.txt", *(["--main", main] if main else []))[1]
        arguments = [parse_script(script), main and main.read_text()]
        seen = tab.page.evaluate(
            "given => kit.replay(...given)", json.loads(json.dumps(arguments, default=str))
        )
        assert [each for each in seen if isinstance(each, dict)] == [json.loads(printed)]
        shots = [each.split(",")[1] for each in seen if isinstance(each, str)]
        for number, (shot, quarters) in enumerate(zip(shots, turns, strict=True)):
            ours = Image.open(io.BytesIO(base64.b64decode(shot))).convert("L")
            theirs = Image.open(tmp_path / f"{number}.png").rotate(90 * quarters, expand=True)
            assert ours.point(lambda level: 255 * (level > 0)).tobytes() == theirs.tobytes(), number


def test_a_program_gets_a_site_of_its_own_with_nothing_of_tetris(
    site, open_tab, tetris, micropython, tmp_path
):
    folder = shutil.copytree(site, site.parent / "meteors")  # in place of an earlier site
    status, output, _ = tetris("web", "--main", METEORS, "--out", folder)
    assert status == 0 and "Nintendo" not in output
    python, board = unpacked(folder / "python.bin"), unpacked(folder / "board.bin")
    paths = [*python["sources"], *python["program"], *board["builds"]["plain"]]
    assert paths.count("rock.sprite") == 2 and list(board["builds"]) == ["plain"]
    assert [path for path in paths if re.search(r"/(ui|game)/.*[^_]\.m?py|test_", path)] == []
    write_files(
        {path: bytes.fromhex(text) for path, text in board["builds"]["plain"].items()}, tmp_path
    )
    subprocess.run([micropython, "-c", "import rules"], cwd=tmp_path, check=True)
    assert not (folder / "lessons.bin").exists()

    tab = open_tab(at="meteors/")
    until(lambda: tab.shows("ROTATE: FIRE"))
    assert tab.page.title() == "Meteors"
    assert tab.page.locator("nav button:visible").all_inner_texts() == [
        "Inside", "Put Meteors on a board", "Mute",
    ]  # fmt: skip
    for key in ("ArrowLeft", "Enter", "Enter"):  # Settings, and a change of the first
        tab.key(key)
    kept = until(lambda: tab.kept().get("flash/site/meteors"))
    assert "meteors_a.dat" in kept


def test_added_programs_stand_behind_the_launcher_and_tetris_keeps_its_saves(
    site, open_tab, tetris, monkeypatch
):
    monkeypatch.setattr("tools.web.site.has_mpy_cross", lambda: False)  # which spares a long link
    assert tetris("web", "--add", METEORS, "--out", site.parent / "both")[0] == 0
    tab = open_tab(saves={"settings": {"seen_controls": 1}, "charts": {"kit": [77]}}, at="both/")
    tab.wait_for_screen("launcher")
    assert not tab.page.is_visible("#install")
    tab.key("Enter")
    assert tab.wait_for_screen("menu")["charts"]["kit"] == [77]
    tab.start_game()
    stack = tab.key("Space")["stack"]
    assert tab.saves()["game"]["stack"].split("/")[-1] == stack[-1]
    tab.page.reload()
    tab.wait_for_screen("launcher")
    tab.key("ArrowRight")
    tab.key("Enter")
    tab.wait_for(lambda state: state["program_screen"] == "title")
