"""Nothing that a player has done is lost. In a real browser."""

import json

import pytest

from tests.support.browser_tab import SEEN, cells_in, until
from tests.support.save_files import FORMAT_1, sealed

pytestmark = pytest.mark.xdist_group("browser")

MODERN = {"settings": {"seen_controls": 1, "rules": "modern"}}
NEARLY_LOST = {"rules": "modern", "result": 500, "stack": "/".join(["...xxxx..."] * 16)}


def test_a_reload_keeps_the_game_the_typed_initials_and_a_setting(open_tab):
    tab = open_tab(saves=MODERN)
    left = tab.start_game()["piece"]["cells"][0][0]
    assert tab.key("ArrowLeft")["piece"]["cells"][0][0] == left - 1
    tab.page.keyboard.down("ArrowLeft")  # rolling from one arrow to the other is no chord
    tab.key("ArrowRight")
    tab.page.keyboard.up("ArrowLeft")
    assert cells_in(tab.wait_ms(100)) == 0
    played = [tab.key("Space") for _ in range(3)][-1]
    tab.page.reload()
    continued = tab.start_game()
    for part in ("stack", "score", "next"):
        assert continued[part] == played[part]

    score = tab.top_out()["score"]
    tab.wait_for_screen("game_over")
    for key in ("ArrowLeft", "Enter", "s", "x", "Backspace", "a", "7"):
        tab.key(key)
    assert tab.state()["screen"] == "name"
    tab.page.reload()
    assert tab.state()["charts"]["modern"] == [score] and not tab.state()["can_continue"]
    assert tab.saves()["initials"]["charts"]["modern"] == f"{score}:SA7"

    tab.wait_for_screen("menu")
    assert [tab.key(key) for key in ("ArrowDown", "Enter", "Enter")][-1]["screen"] == "setting"
    tab.page.reload()
    assert tab.state()["settings"]["silent"] == 1


def test_hiding_pauses_and_two_tabs_keep_the_results_of_both(open_tab):
    saves = MODERN | {"charts": {"modern": [9000]}}
    one, two = open_tab(saves=saves), open_tab()
    for tab in (one, two):
        tab.set_focus(False)
    for tab, drops in ((one, 1), (two, 2)):
        tab.start_game()
        for _ in range(drops):
            tab.key("Space")
        tab.set_hidden(True)
        tab.wait_for_screen("pause")
        until(lambda tab=tab: len({tab.state()["time_ms"] for _ in range(5)}) == 1)
    scores = [tab.state()["score"] for tab in (one, two)]
    assert 0 < scores[0] < scores[1]
    one.page.reload()
    state = one.state()
    assert (state["charts"]["modern"], state["can_continue"]) == ([9000, scores[0]], True)
    assert one.start_game()["score"] == scores[1]


def test_a_game_that_is_finished_in_two_tabs_ranks_once(open_tab):
    saves = MODERN | {"charts": {"modern": [900, 300, 200]}, "game": NEARLY_LOST}
    tabs = open_tab(saves=saves), open_tab()
    tabs[1].set_focus(False)
    tabs[0].start_game()
    worse = tabs[0].top_out()["score"]
    tabs[1].start_game()
    for _ in range(4):
        tabs[1].key("ArrowLeft")  # past the tower, for more points
    better = tabs[1].top_out()["score"]
    assert 500 <= worse < better
    until(lambda: better in tabs[0].saves()["charts"]["modern"])
    assert (tabs[0].saves()["charts"]["modern"], tabs[0].saves()["game"]) == (
        [900, better, 300],
        {},
    )


def test_the_duels_that_are_lost_in_two_tabs_add_up(open_tab):
    settings = {"seen_controls": 1, "rules": "duel", "strength": 1}
    tabs = open_tab(saves={"settings": settings, "tallies": {"duel": [[0, 1]]}}), open_tab()
    for tab in tabs:
        tab.set_focus(False)
    for tab in tabs:
        tab.start_game()
        assert tab.top_out()["outcome"] == "lost"
    until(lambda: tabs[0].saves()["tallies"]["duel"][0] == [0, 3])


def test_backups_go_both_ways_and_a_bad_one_changes_nothing(open_tab, tetris, tmp_path):
    before_an_old_import = {"replaced": sealed({"charts": {"kit": [66]}}, 0).hex()}  # of 1.1
    tab = open_tab(saves={**SEEN, "charts": {"kit": [4321]}}, kept=before_an_old_import)
    tab.start_game()
    stack = tab.key("Space")["stack"]
    tab.click("Saves")
    assert tab.wait_ms(100)["screen"] == "pause"
    for data, reason in (
        (b"", "is damaged"),
        (FORMAT_1.read_bytes()[:-1], "is damaged"),
        (sealed({"charts": {"kit": [5]}}, 1, version=2), "is from a newer release"),
        (sealed(b"[1]", 1), "holds no scores"),
    ):
        tab.choose_backup(data)
        tab.wait_for_text("#notice", f"my.sav {reason}")
    tab.click("OK")

    flash = ("--flash", tmp_path / "flash")
    (tmp_path / "export.sav").write_bytes(tab.download("Export"))
    assert tetris("scores", "restore", tmp_path / "export.sav", *flash)[0] == 0
    assert "4321" in tetris("scores", *flash)[1]
    (tmp_path / "state.txt").write_text("wait 1200\ntap rotate\nstate")
    assert json.loads(tetris("run", tmp_path / "state.txt", *flash)[1])["stack"] == stack
    tetris("scores", "restore", FORMAT_1, *flash)
    tetris("scores", "backup", tmp_path / "backup.sav", *flash)
    (tmp_path / "state.txt").write_text("state")
    charts = json.loads(tetris("run", tmp_path / "state.txt", *flash)[1])["charts"]
    other = open_tab()
    backup = (tmp_path / "backup.sav").read_bytes()
    question = tab.import_backup(backup)
    assert "You have nowkit: 4321A paused game of kit" in question
    for each in (other, tab):
        each.wait_for(lambda state: state["charts"] == charts)
    other.page.close()
    assert "4321" not in tab.import_backup(backup)

    for copy, chart in (("4321", [4321]), ("before an import", [66])):
        tab.page.locator(".copy", has_text=copy).get_by_text("Bring back").click()
        tab.click("Replace")
        state = tab.wait_for(lambda state, chart=chart: state["charts"]["kit"] == chart)
        assert state["can_continue"] == (copy == "4321")
    assert "4321" in tab.kept()["earlier-saves"]


def test_play_goes_on_where_storage_is_blocked(open_tab):
    tab = open_tab(before="""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("no", "SecurityError"); } })""")  # fmt: skip
    tab.wait_for_text("#notice", "storage is blocked")
    tab.import_backup(sealed({**SEEN, "charts": {"kit": [77]}}, 1))
    tab.wait_for(lambda state: state["charts"]["kit"] == [77])
    assert tab.start_game()["status"] == "GAME_ON"
