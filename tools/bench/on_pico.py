"""The figures that are measured on the emulated Pico. presses.py has more."""

import random
import re
from pathlib import Path
from statistics import median

from host_sim.errors import ToolError
from host_sim.simulator import load_firmware
from tools.bench.booting import SMALLEST_HEAP, boot, paused_game
from tools.bench.presses import steer
from tools.bench.rig import HALF_FULL
from tools.bench.session import session

_OBSERVE = "import observer; observer.watch(app.kernel)"
_STOP_OBSERVING = "app.kernel.trace = None"


def latency(
    image: Path, baseline: bool, upright: bool, half_full: bool
) -> dict[str, tuple[float, float]]:
    """Median and worst milliseconds from a pin's edge to the last changed pixel."""
    board = session(image, baseline)
    board.play("kit", HALF_FULL * half_full, "T", upright)
    return {kind: (median(values), max(values)) for kind, values in steer(board).items()}


def boot_and_load(image: Path, baseline: bool) -> tuple[float, float, float]:
    """Milliseconds to the first picture, the CPU's busy share in play, and the Menu's time."""
    board = session(image, baseline)
    board.play("kit", "", "T")
    return board.first_picture_ms, board.pico.busy_share(1000), board.menu_ms


def taps_and_rest(image: Path, baseline: bool) -> tuple[int, int, float]:
    """Taps made and missed while Setting scrolls, and the busy share with the panel off."""
    board = session(image, baseline)
    pico, chance, taps = board.pico, random.Random(2), 16
    board.show("setting")
    board.do(_OBSERVE)
    for _ in range(taps):
        pico.tap("right", 15, chance.uniform(15, 40))
    board.settle()
    missed = taps - board.do("print(observer.presses); ui.navigator.show('standby')")
    pico.run_until(lambda: not pico.panel.on, 3000, "dark panel")
    board.settle()
    pico.run(200)
    dark_share = pico.busy_share(1000)
    board.do(_STOP_OBSERVING)
    board.timed_tap("rotate")
    return taps, missed, dark_share


def allocation(image: Path, baseline: bool) -> int:
    """Bytes allocated in 3 s of a duel: moves, turns, drops, a long press, and the music."""
    board = session(image, baseline)
    pico = board.pico
    board.play("duel", "", "T")
    board.do(_OBSERVE)
    pico.run(1000)
    for _ in range(2):
        for button in ("left", "rotate", "right", "hard"):
            pico.tap(button, 30, 100)
        pico.tap("rotate", 500, 100)
    pico.run(1000)
    heap = board.do(f"print(observer.heap_at_ticks[:observer.ticks]); {_STOP_OBSERVING}")
    if len(heap) < 2:
        raise ToolError("the duel had too few ticks to weigh the heap between them")
    return sum(max(after - before, 0) for before, after in zip(heap, heap[1:], strict=False))


def live_heap(image: Path, baseline: bool) -> int:
    """Bytes in use as the session stands."""
    return int(session(image, baseline).do("print(live_bytes())"))


def _stops(with_matches: bool) -> list[tuple[str, int, int]]:
    """Screen, argument, and milliseconds to stay."""
    names = load_firmware("firmware.game.rules").RULE_NAMES
    menus = ["menu", "setting", "field_size", "help", "charts", "clear_chart", "game_over"]
    menus += ["buttons", "mode", "name"]
    around = [("standby", 0, 400), *((name, 0, 0) for name in menus)]
    stops = [*around, ("dial", names.index("modern"), 0)]
    for rules in range(names.index("duel")):
        stops += [("game", rules, 3100 if rules == 0 else 0), ("pause", 0, 0)]
    stops += [("controls", 0, 0), ("game", -2, 1300), ("pause", 0, 0)]
    if with_matches:  # the largest, and then all the rest in the heap that they leave
        duel = [("game", names.index("duel"), 1300), ("pause", 0, 0), ("game_over", 0, 0)]
        stops += [*duel, ("menu", 0, 0), ("game", names.index("versus"), 100), *around[1:], *duel]
    return [*stops, ("standby", 0, 400), ("logo", 900, 0)]


def heap_peaks(image: Path, baseline: bool, packed: bool = False) -> dict[str, int]:
    """Live bytes on each screen of a linked build, in a heap cut down to the smallest profile's."""
    return tour(image, baseline, SMALLEST_HEAP, packed, linked=True)


def tour(
    image: Path, baseline: bool, heap_bytes: int, packed: bool = False, linked: bool = False
) -> dict[str, int]:
    """Live bytes on each screen, in a heap that is cut down to this size."""
    stops = _stops(with_matches=not linked)
    prologue = (
        "import gc\ngc.collect()\nbefore = gc.mem_alloc()\n"
        f"import heap_tour\nheap_tour.prepare(before, {heap_bytes})\n"
    )
    saves = paused_game(HALF_FULL) | {"stops": repr(tuple(stops)).encode()}
    pico = boot(image, baseline, saves, prologue, packed, linked)
    pico.run_until(lambda: re.search(rb"logo \d+\r|Error", pico.console), 60_000, "end of the tour")
    if b"Error" in pico.console:
        pico.run(50)
        raise ToolError(f"the game does not run in {heap_bytes} bytes:\n{pico.console.decode()}")
    (_, not_ours), *figures = re.findall(r"(\w+) (\d+)\r", pico.console.decode())
    peaks: dict[str, int] = {}
    for name, live in figures:
        peaks[name] = max(peaks.get(name, 0), int(live) - int(not_ours))
    return peaks
