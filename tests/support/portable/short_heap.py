"""A player's way through a game and a duel, on a board whose owner has taken much of the heap."""

from tests.support.portable.tight_heap import ballast_that_leaves, begin_a_pool_of_names
from tools.bench.rig import Rig


def play(firmware_kib):
    """The screen, the notice and whether a game is saved, at each stop. It crashes once."""
    rig = Rig(False, draws=False)
    rig.simulator.console = lambda text: None
    seen = []

    def cut_the_heap_down():
        begin_a_pool_of_names(20_000)
        rig.ballast = ballast_that_leaves(firmware_kib * 1024)

    def stop(buttons, wait_ms=200):
        for button in buttons.split():
            yield from rig.tap(button, up_ms=100)
        yield wait_ms
        if rig.probe.app():
            ui = rig.probe.app().ui
            seen.append(
                [ui.navigator.name, ui.navigator.notice.decode(), bool(ui.saves.paused_game())]
            )
        else:
            seen.append(["crash"])

    def play_a_duel():
        rig.probe.app().ui.navigator.show("game", rig.probe.find("RULE_NAMES").index("duel"))
        yield from stop("hold", 1200)

    def director():
        yield from rig.start("modern")
        yield from stop("hard pause")
        yield from play_a_duel()
        if seen[-1][0] == "menu":
            yield from stop("rotate", 1300)  # Continue
        yield from stop("hard pause")
        yield from stop("rotate", 1300)
        if rig.probe.app():
            rig.probe.app().manager.block.shift = None
        yield from stop("left", 600)
        yield from stop("rotate", 1200)
        yield from play_a_duel()
        rig.ballast.clear()

    rig.simulator.before_boot.append(cut_the_heap_down)
    rig.simulator.run(director())
    return seen
