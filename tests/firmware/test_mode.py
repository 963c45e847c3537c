"""Mode, the view from Pause, and the rows of Setting that do nothing."""

import pytest

from host_sim.front_ends.picture import panel_mask
from tests.support.games import ALL_RULE_NAMES, scored

MOST_PRESSES = 8


def with_rule_sets(handheld, names, **changes):
    """As if RULE_SETS had a row for each name. Before the Menu, so that no screen has read it."""
    modules = handheld.simulator.loader.modules
    rules = modules["firmware.game.rules"]
    for name in names:
        if name not in rules.RULE_NAMES:
            rules.RULE_SETS += (rules.Rules(name, (7, 20, 30, 40), **changes),)
            rules.RULE_NAMES += (name,)
            handheld.app.ui.saves.charts[name] = []
    for name, module in modules.items():
        for table in ("RULE_SETS", "RULE_NAMES"):
            if name.startswith("firmware.ui") and table in vars(module):
                setattr(module, table, getattr(rules, table))
    return handheld


def texts_shown(handheld):
    """All the words of the screen that is showing, each with its left and right edge and its y."""
    font, found = handheld.probe.find("Font"), []
    draw = font.draw

    def noting(self, canvas, text, x, y, ink=1):
        words = text if isinstance(text, str) else bytes(text).decode()
        found.append((words.upper(), x, x + self.width(text), y))
        return draw(self, canvas, text, x, y, ink)

    font.draw = noting
    handheld.app.ui.current.dirty = True
    handheld.app.ui.current.draw()
    font.draw = draw
    return [text for text in found if text[0]]


def words_shown(handheld):
    return " ".join(text[0] for text in texts_shown(handheld))


def presses_to_start(handheld, name):
    """From the Menu, by the shorter way round each list."""
    presses = []

    def press(buttons):
        presses.extend(buttons.split())
        handheld.tap(buttons)

    press("left rotate")
    while handheld.screen == "mode":
        rows, chosen = handheld.app.ui.current.choices, handheld.app.ui.current.chosen
        right = (rows.index(name if name in rows else "MORE") - chosen) % len(rows)
        press(min("right " * right, "left " * (len(rows) - right), key=lambda way: way.count(" ")))
        press("rotate")
    if handheld.screen == "dial":
        press("rotate")
    assert (handheld.screen, handheld.rules) == ("link" if name == "versus" else "game", name)
    return len(presses)


@pytest.mark.parametrize(
    "names", [ALL_RULE_NAMES, (*ALL_RULE_NAMES, "mine", "yours")], ids=["shipped", "two more"]
)
def test_any_mode_starts_within_eight_presses_of_the_menu(handheld, names):
    with_rule_sets(handheld, names).to_menu()
    for name in names:
        assert presses_to_start(handheld, name) <= MOST_PRESSES, name
        handheld.app.ui.show("menu")
        handheld.wait(10)


def test_play_starts_the_last_mode_at_once_also_after_a_power_cut(handheld):
    handheld.to_mode().choose("sprint").do("reboot").to_menu().tap("rotate")
    assert (handheld.screen, handheld.rules) == ("game", "sprint")


def test_modern_starts_at_the_chosen_level_and_no_other_mode_does(handheld):
    assert handheld.to_mode().choose("modern").tap("right " * 6 + "rotate").level == 7
    assert handheld.do("reboot").to_menu().tap("rotate").level == 7
    assert handheld.do("reboot").to_mode().choose("modern").tap("left rotate").level == 6
    assert handheld.do("reboot").to_mode().choose("kit").level == 1


def test_backing_out_of_mode_changes_nothing(handheld):
    scored(handheld).tap("pause").do("reboot")
    writes = handheld.flash.writes
    handheld.to_mode().choose("modern").tap("right left left rotate")
    assert handheld.screen == "mode" and "T-SPINS" in words_shown(handheld)
    handheld.choose("more").choose("modes").choose("more").choose("home").wait(100)
    assert (handheld.screen, handheld.can_continue, handheld.rules) == ("menu", True, "kit")
    assert handheld.flash.writes == writes


def test_mode_leads_to_the_buttons_and_back(handheld):
    assert handheld.to_mode().choose("more").choose("buttons").screen == "buttons"
    assert handheld.choose("back").screen == "mode"
    assert handheld.tap("rotate").screen == "buttons"


def test_the_tiles_are_chosen_in_mode_and_saved(handheld):
    assert "TILES PLAIN" in words_shown(handheld.to_mode().choose("more").choose("tiles"))
    assert handheld.choose("home").wait(100).do("reboot").settings["tiles"] == 1


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("paused", [False, True])
def test_each_start_warns_if_it_would_end_a_paused_game(handheld, turns, paused):
    scored(handheld).settings["turns"] = turns
    handheld.tap("pause" if paused else "pause left rotate").wait(100).do("reboot").to_menu()

    def warns(buttons):
        return "PAUSED GAME" in words_shown(handheld.tap(buttons))

    assert not warns("")
    assert warns("right") == paused
    assert warns("left left rotate") == paused
    assert not warns("left")
    assert warns("right " * 5 + "rotate") == paused and handheld.screen == "dial"
    assert not warns("left")
    handheld.tap("right rotate")
    assert (handheld.can_continue, handheld.charts["kit"]) == (False, [10])


@pytest.mark.parametrize("turns", [0, 1])
def test_each_mode_is_told_in_full_with_its_best_result_and_nothing_overlaps(handheld, turns):
    with_rule_sets(handheld, ["mammoth"]).settings["turns"] = turns
    ui = handheld.app.ui
    ui.apply_view()
    ui.saves.charts.update(kit=[1230], sprint=[83_450], modern=[99_999_999], mammoth=[999_999_999])
    modes = handheld.to_mode().simulator.loader.modules["firmware.ui.modes"]
    seen = ""
    for rules in handheld.probe.find("RULE_SETS"):
        if rules.name not in ui.current.choices:
            handheld.tap("rotate")
        seen += words_shown(handheld)
        assert modes.description(rules).decode() in words_shown(handheld)
        texts = texts_shown(handheld)
        assert all(left >= 0 and right <= ui.painter.width for _, left, right, _ in texts)
        for (_, _, right, y), (_, left, _, next_y) in zip(texts, texts[1:], strict=False):
            assert abs(next_y - y) > 2 or right < left
        handheld.tap("right")
    assert "KIT 1230" in seen and "SPRINT 1:23.45" in seen and "MODERN 99999" in seen


@pytest.mark.parametrize(
    "changes, line",
    [
        ({}, "CLASSIC PLAY, 7 A LINE"),
        ({"guideline": True}, "MODERN PLAY, 7 A LINE"),
        ({"goal_lines": 20}, "20 LINES AGAINST THE CLOCK"),
        ({"limit_ms": 90_000}, "THE MOST POINTS IN 1:30"),
    ],
)
def test_a_users_own_rule_set_is_told_from_its_row(handheld, changes, line):
    with_rule_sets(handheld, ["mine"], **changes).to_mode().app.ui.current._go_to("mine")
    assert line in words_shown(handheld)


def test_a_match_shows_its_wins_and_losses(handheld):
    handheld.app.ui.saves.section("tallies", True)["duel"] = [[2, 0], [1, 1], "odd", [-4, None]]
    assert "DUEL 3W 1L" in words_shown(handheld.to_mode().tap("left left left"))


@pytest.mark.parametrize(
    "rules, unused", [("kit", ["FIELD"]), ("custom", []), ("sprint", ["SPEED", "FIELD"])]
)
def test_a_row_that_does_nothing_under_the_chosen_rules_says_so(handheld, rules, unused):
    handheld.settings["rules"] = rules
    rows = handheld.to_setting("silent").app.ui.current.choices
    said = []
    for row in rows:
        if f"NOT USED IN {rules.upper()}" in words_shown(handheld):
            said.append(row.decode())
        handheld.tap("right")
    assert said == unused


@pytest.mark.parametrize("released, reached", [(False, "dig"), (True, "kit")])
def test_the_released_menus_go_round_the_released_rule_sets(handheld, released, reached):
    handheld.app.ui.released_menus = released
    charts = handheld.to_menu().tap("right right rotate right" + " rotate" * 7)
    assert f"{reached.upper()} TOP 3" in words_shown(charts)
    assert handheld.choose("home").to_setting("rules").tap("rotate " * 7).rules == reached


@pytest.mark.parametrize("before, presses", [(0, 1), (1, 1), (1, 2), (3, 1)])
def test_a_game_comes_back_from_pause_as_if_begun_in_the_new_view(make_handheld, before, presses):
    after, pictures = (before + presses) % 4, []
    for turns, changes in ((before, presses), (after, 0)):
        handheld = make_handheld().start("modern", "LTS", "xxx....xx./xx.xxxxxxx", turns=turns)
        handheld.tap("hold left pause" + " right" * 4 + " rotate" * changes + " pause").wait(1400)
        pictures.append(panel_mask(handheld.simulator, turned=False).tobytes())
        assert handheld.is_moving() and handheld.settings["turns"] == after
    assert pictures[0] == pictures[1]


def test_the_view_is_saved_while_pause_still_shows(handheld):
    scored(handheld).tap("pause").choose("view").wait(200).do("reboot")
    assert (handheld.settings["turns"], handheld.can_continue) == (1, True)


def test_one_press_left_of_resume_is_still_quit(handheld):
    assert scored(handheld).tap("pause left rotate").screen == "menu"
