"""A Pico's stack is small, and an import deep in a call takes much of it."""

import traceback

import pytest

from host_sim.simulator import Simulator
from tests.conftest import ROOT

FIRMWARE = str(ROOT / "firmware")
# In bytes, by `micropython.stack_use` on the emulated Pico with MicroPython 1.28.
STACK, AT_THE_TOP, A_CALL, AN_IMPORT, THE_LAUNCHER = 7936, 500, 264, 584, 424


@pytest.mark.parametrize("rules, screen", [("duel", "game"), ("versus", "link")])
def test_starting_and_loading_a_match_fit_behind_the_launcher(make_handheld, rules, screen):
    simulator, depths = Simulator(), []

    def weigh(module):
        names = [each.name for each in traceback.extract_stack() if FIRMWARE in each.filename]
        imports = names.count("<module>") + 1
        calls = len(names) - names.count("<module>") + 1  # with the body of a class
        depths.append((AT_THE_TOP + THE_LAUNCHER + calls * A_CALL + imports * AN_IMPORT, module))

    simulator.before_boot.append(lambda: setattr(simulator.loader, "on_import", weigh))
    handheld = make_handheld(simulator).to_mode().choose(rules)
    assert (handheld.tap("rotate") if rules == "duel" else handheld).screen == screen
    assert STACK // 2 < max(depths)[0] < STACK - A_CALL, max(depths)
