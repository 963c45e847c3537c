"""The figures that are measured on the emulated Pico."""

import random
import re
from itertools import chain
from pathlib import Path
from statistics import median

from host_sim.errors import ToolError
from host_sim.simulator import load_firmware
from tools.bench.emulator import EmulatedPico, filesystem_image
from tools.bench.rig import HALF_FULL, Rig
from tools.board.board_link import on_board_source
from tools.building.build import possible_builds
from tools.building.compiler import compile_source

BASELINE = (
    "import machine, whole_frame, firmware.start\n"
    "whole_frame.send_whole_frames(firmware.start.Oled, machine)\n"
)
OBSERVED = (
    "import observer, firmware.app\nfirmware.app.Kernel.trace = staticmethod(observer.observe)\n"
)
TICK_MS = 500
SMALLEST_HEAP = 86 * 1024


def _program(name: str) -> bytes:
    """Compiled, with the signals that it imports written in: a build has no signal modules."""
    source = on_board_source(name)
    for line, module, names in re.findall(r"(from (firmware\.\w+\.signals) import (.*))", source):
        values = [f"{n} = {getattr(load_firmware(module), n)}" for n in names.split(", ")]
        source = source.replace(line, "; ".join(values))
    return compile_source(source, name)


def paused_game(stack: str = "", rules: str = "kit", **settings: int) -> dict[str, bytes]:
    """The saves of a board on which Continue leads to a T above this stack."""
    rig = Rig(baseline=False)
    rig.simulator.run(chain(rig.start(rules, "TTTT", stack, **settings), rig.tap("pause")))
    files = rig.simulator.flash.in_memory
    return {name: data for name, data in files.items() if name.startswith("save")}


def boot(
    image: Path,
    baseline: bool,
    saves: dict[str, bytes],
    prologue: str = "",
    packed: bool = False,
    linked: bool = False,
) -> EmulatedPico:
    """Power on the built firmware. The prologue runs first in main.py."""
    kind = (linked or packed, packed)
    files = next(each for each in possible_builds() if (each.linked, each.packed) == kind).files
    files = files | saves
    prologue = BASELINE * baseline + prologue
    for name in ("whole_frame", "observer", "heap_tour"):
        if name in prologue:
            files[f"{name}.mpy"] = _program(name)
    files["main.py"] = prologue.encode() + files["main.py"]
    return EmulatedPico(image, filesystem_image(files))


def wait_until_still(pico: EmulatedPico, still_ms: float = 200) -> None:
    """Wait for the picture to change, and then to stop changing."""
    seen = len(pico.change_times)
    pico.run_until(lambda: len(pico.change_times) > seen, 4000, "picture")
    pico.run_until(lambda: pico.now_ms() - pico.change_times[-1] > still_ms, 4000, "still picture")


def first_picture_ms(pico: EmulatedPico) -> float:
    pico.run_until(pico.panel.is_lit, 4000, "picture")
    wait_until_still(pico)
    return pico.change_times[-1]


def reach_menu(pico: EmulatedPico) -> None:
    first_picture_ms(pico)
    wait_until_still(pico)


def _continue_game(pico: EmulatedPico) -> float:
    """From the Menu. Return the time of the first tick: its fall begins to show 3 ms later."""
    pico.tap("rotate", 40, 1560)
    pico.run_until(lambda: pico.now_ms() - pico.change_times[-1] > 100, 1000, "still picture")
    seen = len(pico.change_times)
    pico.run_until(lambda: len(pico.change_times) > seen, 1000, "falling piece")
    return pico.change_times[seen] - 3


def latency(
    image: Path, baseline: bool, upright: bool, half_full: bool
) -> dict[str, tuple[float, float]]:
    """Median and worst milliseconds from a pin's edge to the last changed pixel."""
    pico = boot(image, baseline, paused_game(HALF_FULL * half_full, turns=int(upright)))
    reach_menu(pico)
    first_tick = _continue_game(pico)
    chance = random.Random(1)
    times: dict[str, list[float]] = {"move": [], "turn": []}
    buttons = ("left", "rotate", "right", "right", "rotate", "left", "rotate")
    for index in range(1, 37):
        # One press in six comes in the 4 ms after a tick, while its fall is being drawn.
        tick, slot = divmod(index, 6)
        pico.run(first_tick + tick * TICK_MS + slot * 80 + chance.uniform(0, 4) - pico.now_ms())
        button = buttons[index % len(buttons)]
        pressed = pico.now_ms()
        pico.tap(button, 20, 45)
        if pico.change_times[-1] < pressed:
            raise ToolError(f"a press of {button} changed nothing")
        times["turn" if button == "rotate" else "move"].append(pico.change_times[-1] - pressed)
    return {kind: (median(values), max(values)) for kind, values in times.items()}


def boot_and_load(image: Path, baseline: bool) -> tuple[float, float]:
    """Milliseconds to the first picture, and the CPU's busy share with a piece falling."""
    pico = boot(image, baseline, paused_game())
    shown_ms = first_picture_ms(pico)
    wait_until_still(pico)
    _continue_game(pico)
    return shown_ms, pico.busy_share(3000)


def taps_and_rest(image: Path, baseline: bool) -> tuple[int, int, float]:
    """Taps made and missed while Setting scrolls, and the busy share with the panel off."""
    pico = boot(image, baseline, {}, OBSERVED)
    reach_menu(pico)
    chance = random.Random(2)
    taps = ["right", "rotate"] + ["right"] * 39 + ["rotate", "left", "rotate"]  # Back, then Exit
    for button in taps:
        pico.tap(button, 15, chance.uniform(15, 40) if button == "right" else 200)
    pico.run_until(lambda: not pico.panel.on, 3000, "dark panel")
    pico.run(100)
    dark_share = pico.busy_share(3000)
    return len(taps), len(taps) - pico.ask("print(observer.presses)"), dark_share


def allocation(image: Path, baseline: bool) -> int:
    """Bytes allocated in four seconds of moving, turning, dropping and music."""
    pico = boot(image, baseline, paused_game(rules="modern"), OBSERVED)
    reach_menu(pico)
    pico.tap("rotate", 40, 2600)
    for _ in range(4):
        for button in ("left", "rotate", "right"):
            pico.tap(button, 30, 150)
        pico.set_button("left", True)
        pico.tap("right", 60, 0)
        pico.tap("left", 0, 150)
    pico.run(1000)
    heap = pico.ask("print(observer.heap_at_ticks[:observer.ticks])")
    return sum(max(after - before, 0) for before, after in zip(heap, heap[1:], strict=False))


def heap_peaks(image: Path, baseline: bool, packed: bool = False) -> dict[str, int]:
    """Live bytes on each screen, in a heap cut down to the smallest profile's."""
    rule_sets = range(len(load_firmware("firmware.game.rules").RULE_SETS))
    menus = ["menu", "setting", "field_size", "help", "charts", "clear_chart", "game_over"]
    menus += ["buttons", "mode", "name"]
    modern = load_firmware("firmware.game.rules").RULE_NAMES.index("modern")
    stops = [("standby", 0, 400), *((name, 0, 0) for name in menus), ("dial", modern, 0)]
    for rules in rule_sets:
        stops += [("game", rules, 3100 if rules == 0 else 0), ("pause", 0, 0)]
    stops += [
        ("controls", 0, 0),
        ("game", -2, 1300),
        ("pause", 0, 0),
        ("standby", 0, 400),
        ("logo", 900, 0),
    ]
    prologue = (
        "import gc\ngc.collect()\nbefore = gc.mem_alloc()\n"
        f"import heap_tour\nheap_tour.prepare(before, {SMALLEST_HEAP})\n"
    )
    saves = paused_game(HALF_FULL) | {"stops": repr(tuple(stops)).encode()}
    pico = boot(image, baseline, saves, prologue, packed, linked=True)
    pico.run_until(lambda: re.search(rb"logo \d+\r|Error", pico.console), 40_000, "end of the tour")
    if b"Error" in pico.console:
        pico.run(50)
        raise ToolError(f"the game does not run in {SMALLEST_HEAP} bytes:\n{pico.console.decode()}")
    (_, not_ours), *figures = re.findall(r"(\w+) (\d+)\r", pico.console.decode())
    peaks: dict[str, int] = {}
    for name, live in figures:
        peaks[name] = max(peaks.get(name, 0), int(live) - int(not_ours))
    return peaks
