"""Every screen, and a game of each rule set in both views, for a heap that is nearly too small."""

import gc

from host_sim.loading.board_heap import begin_a_pool_of_names
from tools.bench.rig import Rig


def ballast_that_leaves(free_bytes):
    ballast = []
    gc.collect()
    while gc.mem_free() > free_bytes:
        ballast.append(bytearray(1000))
    return ballast


def tour(screens, firmware_kib):
    """The most of those KiB that were alive at a stop. A MemoryError ends it with an error."""
    rig = Rig(False, draws=False)
    weights = []

    def cut_the_heap_down():
        begin_a_pool_of_names()
        rig.ballast = ballast_that_leaves(firmware_kib * 1024)
        weights.append(gc.mem_alloc())

    def stop(expected):
        yield 100
        assert expected in (None, rig.probe.screen()) and rig.probe.app(), rig.probe.screen()
        gc.collect()
        weights.append(gc.mem_alloc())

    def director():
        yield from rig.player.booted()
        ui = rig.probe.app().ui
        names = rig.probe.find("RULE_NAMES")
        for name in names:
            ui.saves.charts[name] = [30000] * 3
        for number, name in enumerate(names + ("custom",)):
            yield from rig.start(name, turns=number % 2, width=16, height=30, music=1)
            for button in ("hard", "left", "hard", "pause"):
                yield from rig.tap(button, up_ms=250)
            yield from stop(None)
            for screen in screens[number :: len(names) + 1]:
                ui.navigator.show(screen, names.index("modern") if screen == "dial" else 0)
                yield from stop(screen)

    rig.simulator.before_boot.append(cut_the_heap_down)
    rig.simulator.run(director())
    return (max(weights) - weights[0]) / 1024
