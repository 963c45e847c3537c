"""Puts a build on the emulated Pico, and waits for its pictures."""

import re
from copy import copy
from itertools import chain
from pathlib import Path

from host_sim.hardware.boards import BOARDS
from host_sim.simulator import load_firmware
from tools.bench.emulator import EmulatedPico, filesystem_image
from tools.bench.rig import Rig
from tools.board.board_link import on_board_source
from tools.building.build import possible_builds
from tools.building.compiler import compile_source

BASELINE = (
    "import machine, sys, whole_frame, firmware.start\n"
    "homes = [m for m in sys.modules.values() if hasattr(m, '__name__') and hasattr(m, 'Oled')]\n"
    "whole_frame.send_whole_frames(homes[0].Oled, machine)\n"
)
EXTRAS_FOLDER = "firmware/ui/matches"  # no import passes it before the first picture
SMALLEST_HEAP = 86 * 1024


def _program(name: str) -> bytes:
    """Compiled, with the signals that it imports written in: a build has no signal modules."""
    source = on_board_source(name)
    for line, module, names in re.findall(r"(from (firmware\.\w+\.signals) import (.*))", source):
        values = [f"{n} = {getattr(load_firmware(module), n)}" for n in names.split(", ")]
        source = source.replace(line, "; ".join(values))
    return compile_source(source, name, True)


def paused_game(
    stack: str = "", rules: str = "kit", pieces: str = "TTTT", **settings: int
) -> dict[str, bytes]:
    """The saves of a board on which Continue leads to these pieces above this stack."""
    rig = Rig(baseline=False)
    rig.simulator.run(chain(rig.start(rules, pieces, stack, **settings), rig.tap("pause")))
    files = rig.simulator.flash.in_memory
    return {name: data for name, data in files.items() if name.startswith("save")}


def boot(
    image: Path,
    baseline: bool,
    saves: dict[str, bytes],
    prologue: str = "",
    packed: bool = False,
    linked: bool = False,
    extras: tuple[str, ...] = (),
) -> EmulatedPico:
    """Power on the built firmware. The prologue runs first in main.py.

    The `extras` are programs of tools/on_board that are only copied.
    """
    kind = (linked or packed, packed)
    board = copy(BOARDS[0])
    if linked:  # with the parts that a small board has
        board.heap = SMALLEST_HEAP
    files = next(
        each for each in possible_builds(board) if (each.linked, each.packed) == kind
    ).files
    files = files | saves
    prologue = BASELINE * baseline + prologue
    for name in ("whole_frame", "observer", "heap_tour"):
        if name in prologue:
            files[f"{name}.mpy"] = _program(name)
    files |= {f"{EXTRAS_FOLDER}/{name}.mpy": _program(name) for name in extras}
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
