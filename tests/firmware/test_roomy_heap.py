"""What a board with heap to spare keeps loaded, and what it lets go."""

import gc
import weakref

import pytest

from host_sim.hardware.boards import board_named
from tools.bench.rig import Rig
from tools.building.layout import parts_beyond_heap

SCREENS = ["game_over", "clear_chart", "help", "buttons", "field_size"]


@pytest.mark.parametrize("free_kib, kept", [(100, SCREENS), (30, SCREENS[2:]), (20, SCREENS[4:])])
def test_the_oldest_screens_are_forgotten_as_room_runs_short(free_kib, kept):
    rig, loaded = Rig(False), []

    def director():
        yield 2000
        rig.simulator.loader.heap = free_kib * 1024
        for name in SCREENS:
            rig.probe.app().ui.navigator.show(name)
            yield 200
        modules = rig.simulator.loader.modules
        loaded.extend(name for name in SCREENS if f"firmware.ui.screens.{name}" in modules)

    rig.simulator.run(director())
    assert loaded == kept


@pytest.mark.parametrize("rules", ["duel", "versus"])
def test_nothing_holds_on_to_a_match_that_was_left_and_another_can_begin(rules):
    rig, still_there = Rig(False), []

    def director():
        for _ in range(2):
            yield from rig.start(rules)
            yield 500
            ui = rig.probe.app().ui
            match = weakref.ref(ui.match)
            ui.game.quit()
            ui.navigator.show("menu")
            yield 1500
            gc.collect()
            still_there.append(match())

    rig.simulator.run(director())
    assert still_there == [None, None]


def test_a_small_heap_goes_without_matches_however_large_the_flash():
    assert {"duel", "versus"} < set(parts_beyond_heap(board_named("nucleo-l476rg").heap))
    assert parts_beyond_heap(board_named("esp32").heap) == ()
