"""The parts of the browser front end that need no browser."""

import json
import zlib
from urllib.parse import urlsplit

import pytest

from host_sim.errors import ToolError
from host_sim.front_ends.browser.inside import Inside
from host_sim.front_ends.browser.ranking import GameNumbers
from host_sim.front_ends.browser.save_files import SaveFiles
from host_sim.front_ends.browser.save_merge import saves_of
from host_sim.front_ends.browser.shared_flash import SharedFlash
from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator
from tests.support.save_files import A, B, sealed
from tools.web.game import find_game
from tools.web.python_sources import packed_sources
from tools.web.server import serving


def files(document, name=A, sequence=1, version=1):
    return {name: sealed(document, sequence, version)}


def powered():
    simulator = Simulator()
    simulator.power_on()
    return simulator


def merge(base, ours, theirs):
    before = files(base) if base else {}
    merged = SaveFiles(powered()).merge(
        before, before | files(ours, B, 2), before | files(theirs, B, 2)
    )
    return json.loads(merged[A][10:-4])


@pytest.mark.parametrize(
    ("rules", "base", "ours", "theirs", "expected"),
    [
        ("kit", [50], [70, 50], [50, 20], [70, 50, 20]),
        ("kit", [50], [50, 50], [50, 50], [50, 50, 50]),
        ("kit", [3, 2, 1], [9, 3, 2], [8, 3, 2], [9, 8, 3]),
        ("kit", [50], [], [60, 50], [60]),
        ("sprint", [500], [400, 500], [500, 600], [400, 500, 600]),
    ],
)
def test_merged_charts_have_the_new_results_of_both(rules, base, ours, theirs, expected):
    sides = [{"charts": {rules: chart}} for chart in (base, ours, theirs)]
    assert merge(*sides)["charts"][rules] == expected


def test_merging_keeps_each_tabs_settings_initials_and_unknown_keys():
    ours = {"settings": {"ghost": 0, "music": 1}, "initials": {"charts": {"kit": "9:ANN"}}}
    theirs = {"settings": {"music": 0}, "initials": {"charts": {"kit": "7:BOB"}}, "later": [1]}
    merged = merge(None, ours, theirs)
    assert (merged["settings"]["ghost"], merged["settings"]["music"]) == (0, 0)
    assert (merged["initials"]["charts"]["kit"], merged["later"]) == ("7:BOB 9:ANN", [1])


def test_finishing_a_game_leaves_the_one_that_another_tab_has_paused():
    old, new = ({"rules": "kit", "result": result} for result in (10, 20))
    merged = merge({"game": old}, {"game": {}, "charts": {"kit": [30]}}, {"game": new})
    assert (merged["game"], merged["charts"]["kit"]) == (new, [30])


def playing(number, result, rules="kit"):
    return {"number": number, "rules": rules, "result": result}


def ended(*endings, **charts):
    return {"game": {}, "charts": charts, "page": {"endings": list(endings)}}


@pytest.mark.parametrize(
    ("rules", "base", "ours", "theirs", "expected"),
    [
        ("kit", [900, 300, 200], [900, 700, 300], [900, 500, 300], [900, 700, 300]),
        ("kit", [900, 300, 200], [900, 500, 300], [900, 700, 300], [900, 700, 300]),
        ("kit", [900, 300, 200], [900, 500, 300], [900, 500, 300], [900, 500, 300]),
        ("sprint", [100, 900], [100, 700, 900], [100, 500, 900], [100, 500, 900]),
    ],
)
def test_of_a_game_that_ended_twice_the_better_result_stays(rules, base, ours, theirs, expected):
    sides = [ended([1, rules, chart[1]], **{rules: chart}) for chart in (ours, theirs)]
    merged = merge({"game": playing(1, 50, rules), "charts": {rules: base}}, *sides)
    assert merged["charts"][rules] == expected


def test_two_games_that_displace_each_other_leave_one_result_each():
    stored = merge(None, {"game": playing(1, 10)}, {"game": playing(2, 20)})
    stored = merge({"game": playing(2, 20)}, {"game": playing(2, 25)}, stored)
    stored = merge({"game": playing(1, 10)}, {"game": playing(1, 15)}, stored)
    assert (stored["game"], stored["charts"]["kit"]) == (playing(1, 15), [25, 10])
    stored = merge({"game": playing(1, 15)}, ended([1, "kit", 40], kit=[40]), stored)
    assert (stored["game"], stored["charts"]["kit"]) == ({}, [40, 25])


def test_a_game_that_goes_on_after_it_has_ranked_takes_its_own_place():
    simulator = powered()
    saves = saves_of(
        simulator, ended([1, "kit", 350], kit=[900, 350, 300]) | {"game": playing(1, 400)}
    )
    GameNumbers(simulator, 50).attach(saves)
    assert (saves.record("kit", 800), saves.charts["kit"]) == (2, [900, 800, 300])
    saves.give_up_paused_game()
    assert (saves.record("kit", 700), saves.charts["kit"]) == (3, [900, 800, 700])


def test_wins_and_losses_add_up_but_one_duel_counts_once():
    def lost(count, *numbers):
        return ended(*([each, "duel", 0] for each in numbers)) | {"tallies": {"duel": [[0, count]]}}

    assert merge(None, lost(1, 3), lost(2, 1, 2))["tallies"]["duel"] == [[0, 3]]
    assert merge(lost(4), lost(5, 1), lost(5, 1))["tallies"]["duel"] == [[0, 5]]
    goes_on = lost(4) | {"game": playing(1, 0, "duel") | {"rival": {}}}
    assert merge(lost(4), goes_on, lost(5, 1))["game"] == {}


@pytest.mark.parametrize("lowest_wins, expected", [(False, "CBA"), (True, "ABC")])
def test_a_programs_storage_keeps_the_values_and_the_results_of_both_tabs(lowest_wins, expected):
    def stored(owners, **values):
        results = [ord(owner) for owner in owners]
        top = {"results": results, "owners": list(owners), "lowest_wins": lowest_wins}
        return files({"top": top, **values}, "mine_a.dat")

    merged = SaveFiles(powered()).merge(stored("A"), stored("AB", level=2), stored("AC", sound=0))
    assert json.loads(merged["mine_a.dat"][10:-4]) == json.loads(
        stored(expected, level=2, sound=0)["mine_a.dat"][10:-4]
    )


def test_a_checkouts_site_has_the_modules_that_its_main_imports(monkeypatch, tmp_path):
    (tmp_path / "main.py").write_text("import extra\nfrom firmware.start import start\nstart()")
    (tmp_path / "extra.py").write_text("import more")
    (tmp_path / "more.py").write_text("LEVEL = 1")
    monkeypatch.setattr("tools.web.game.startup_file", lambda name: tmp_path / name)
    sources = json.loads(zlib.decompress(packed_sources(find_game())))["sources"]
    assert (sources["extra.py"], sources["more.py"]) == ("import more", "LEVEL = 1")
    (tmp_path / "more.py").write_text("open('level.txt')")
    (tmp_path / "level.txt").write_text("")
    with pytest.raises(ToolError, match="needs level.txt"):
        find_game()


def test_saves_of_a_later_release_are_not_merged_over():
    theirs = files({}, version=2)
    assert SaveFiles(powered()).merge({}, files({"charts": {"kit": [1]}}), theirs) == theirs


def test_a_refused_offer_is_made_again_with_what_the_other_tab_wrote():
    simulator = Simulator(main="main.py")
    simulator.power_on()
    shared = SharedFlash(simulator.flash, {"old": "00"}, SaveFiles(simulator).merge)
    assert shared.offer() is None
    simulator.flash.put("ours", b"\1")
    assert shared.offer() == {"expected": {"old": "00"}, "files": {"old": "00", "ours": "01"}}
    shared.hear({"theirs": "02"}, False)
    offer = shared.offer()
    assert offer == {"expected": {"theirs": "02"}, "files": {"theirs": "02", "ours": "01"}}
    assert not shared.is_behind()
    shared.hear(offer["files"], True)
    assert shared.is_behind()


def test_a_closed_inside_leaves_nothing_attached_to_the_kernel():
    simulator = powered()
    load = simulator.loader.load
    classes = load("firmware.kernel.kernel").Kernel, load("firmware.kernel.timers").Timers
    before = [dict(vars(each)) for each in classes]
    inside = Inside(simulator, Probe(simulator), "", lambda: None)
    for is_open in (False, True, False):
        inside.set_open(is_open)
        assert ([dict(vars(each)) for each in classes] != before) == is_open


@pytest.mark.parametrize("command", [("web", "--out", "site"), ("play", "--browser")])
def test_without_node_the_commands_say_what_to_install(tetris, monkeypatch, tmp_path, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, errors = tetris(*command)
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert "install Node.js" in errors


def test_options_that_the_page_lacks_are_refused(tetris):
    status, _, errors = tetris("play", "--browser", "--colour")
    assert (status, errors) == (2, "tetris: --colour does not go with --browser\n")


def test_a_port_that_is_taken_is_named():
    with (
        serving({}, 0) as address,
        pytest.raises(ToolError, match="it is in use.*--http-port"),
        serving({}, urlsplit(address).port),
    ):
        pass
