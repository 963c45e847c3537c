"""While a menu waits for a choice, a board with room loads the screens that it leads to."""

from itertools import pairwise

import pytest


def loaded(handheld):
    return set(handheld.simulator.loader.modules)


def in_the_menu(handheld, rules="modern"):
    handheld.settings.update(rules=rules, seen_controls=1)
    return handheld.to_menu().wait(100)


@pytest.mark.parametrize(
    "rules, screens",
    [("modern", "setting charts mode game pause"), ("duel", "game pause"), ("versus", "game")],
)
def test_the_screens_then_load_nothing_of_the_games_own(handheld, rules, screens):
    before = loaded(in_the_menu(handheld, rules))
    for screen in screens.split():
        handheld.app.ui.navigator.show(screen, 0 if screen == "mode" else -1)
        handheld.tap("ccw").wait(50)
    assert {name.split(".")[1] for name in loaded(handheld) - before} <= {"boards", "drivers"}


@pytest.mark.parametrize("rules", ["modern", "duel", "versus"])
def test_each_step_loads_one_module_at_most(handheld, rules):
    handheld.app.ui.heap._keep_latest(0)
    modules = handheld.simulator.loader.modules
    counts = []
    for _ in handheld.probe.find("load_screens_for")(handheld.probe.find("rules_named")(rules)):
        counts.append(sum(not hasattr(module, "__path__") for module in list(modules.values())))
    assert max(after - before for before, after in pairwise(counts)) == 1


def test_choosing_the_strength_loads_the_duel(handheld):
    assert "firmware.ui.matches.duel" not in loaded(in_the_menu(handheld))
    handheld.tap("left rotate").choose("duel").wait(50)
    assert handheld.screen == "dial" and "firmware.ui.matches.duel" in loaded(handheld)


def test_nothing_is_loaded_ahead_during_a_game(handheld):
    handheld.app.ui.navigator.show("menu")
    handheld.app.kernel.run()
    handheld.start("kit").wait(2000)
    assert "firmware.ui.screens.charts" not in loaded(handheld)


def test_nor_where_the_heap_has_no_room_for_it(handheld):
    handheld.simulator.loader.heap = 50 * 1024
    assert "firmware.ui.screens.charts" not in loaded(in_the_menu(handheld))
    handheld.start("kit").app.ui.navigator.show("menu")
    assert "firmware.ui.screens.game" in loaded(handheld.tap("ccw").wait(100))


def test_a_match_takes_the_room_of_the_menus_where_there_is_not_enough_for_both(handheld):
    assert "firmware.ui.screens.charts" in loaded(in_the_menu(handheld))
    handheld.simulator.loader.heap = 50 * 1024
    handheld.to_screen("help").wait(100)
    assert "firmware.ui.screens.charts" not in loaded(handheld.start("duel"))


@pytest.mark.parametrize("step_ms, count", [(150, 5), (250, 1)])
def test_it_is_given_up_where_a_step_is_as_slow_as_compiling(handheld, step_ms, count):
    taken = []

    def steps():
        for _ in range(5):
            handheld.circuit.clock.spend(step_ms * 1000)
            taken.append(step_ms)
            yield ""

    in_the_menu(handheld).app.ui.heap.look_ahead("slow", steps())
    handheld.tap("ccw").wait(1000)
    assert len(taken) == count


def test_one_moment_without_room_does_not_end_it(handheld):
    in_the_menu(handheld).simulator.loader.heap = 50 * 1024
    handheld.to_screen("help").wait(100).app.ui.navigator.show("dial", 8)
    assert "firmware.ui.matches.duel" not in loaded(handheld.tap("ccw").wait(100))
    handheld.simulator.loader.heap = 100 * 1024
    handheld.app.ui.navigator.show("dial", 8)
    assert "firmware.ui.matches.duel" in loaded(handheld.tap("ccw").wait(100))
