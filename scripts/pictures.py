"""Redraws everything in docs/images from the game itself."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pygame
from PIL import Image

from host_sim.front_ends.kit_picture import SIZE, KitPicture
from host_sim.front_ends.picture import enlarged, panel_picture
from host_sim.front_ends.seats import SIDE_BY_SIDE
from host_sim.scripting.headless import run_script
from host_sim.scripting.pair_player import PairPlayer
from host_sim.scripting.script import parse_script
from host_sim.simulator import Simulator
from scripts.wiring_diagram import wiring_diagrams
from tools.bench.rig import HALF_FULL, Rig

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
MATCH = ROOT / "examples" / "match.txt"
GAP = 12

GAME = f"pieces LTSZO; stack {HALF_FULL}; start modern; tap hold; tap left; wait 3000; shot a.png"
CONTROLS = "start modern; tap pause; tap right; tap rotate; shot a.png"
TOUR = f"""
    wait 100; shot a.png; wait 1000; shot a.png; {GAME}; tap pause; shot a.png; tap rotate;
    wait 1200; {"tap hard;" * 10} wait 2200; shot a.png; tap right; tap rotate; shot a.png;
    tap rotate; tap right; tap rotate; tap right; shot a.png; wait 75000; shot a.png
"""


def shots(script: str, upright: bool = False, tinted: bool = False) -> list[Image.Image]:
    rig = Rig(baseline=False)
    pictures = []

    def director() -> Iterator[int]:
        yield from rig.player.booted()
        ui: Any = rig.probe.app().ui
        ui.saves.settings["turns"] = int(upright)
        ui.save()
        for step in parse_script("reboot\n" + script.replace(";", "\n")):
            yield from rig.player.play([step])
            if step[1] == "shot":
                pictures.append(panel_picture(rig.simulator, tinted))

    rig.simulator.run(director())
    return pictures


def sheet(pictures: list[Image.Image], columns: int, scale: int) -> Image.Image:
    width, height = (side * scale + GAP for side in pictures[0].size)
    size = (columns * width + GAP, len(pictures) // columns * height + GAP)
    page = Image.new("RGB", size, (70, 74, 84))
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        page.paste(enlarged(picture, scale), (GAP + column * width, GAP + row * height))
    return page


def draw_window(path: Path) -> None:
    pygame.font.init()
    surface = pygame.Surface(SIZE)
    KitPicture(surface, has_sound=True).draw(shots(GAME, tinted=True)[0], set(), sounding=False)
    pygame.image.save(surface, path)


def draw_window_for_two(path: Path) -> None:
    """The match, while its first attack waits to rise."""
    boards = [Simulator(), Simulator()]
    pair = PairPlayer(boards[0], boards[1], lambda *_: None)
    steps = pair.prepare(parse_script(MATCH.read_text("utf-8").partition("# It rises")[0]))
    pair.run(pair.play(steps))
    surface = pygame.Surface((2 * SIZE[0], SIZE[1]))
    for place, (board, seat) in enumerate(zip(boards, SIDE_BY_SIDE, strict=True)):
        kit = KitPicture(surface.subsurface((place * SIZE[0], 0), SIZE), True, seat)
        kit.draw(panel_picture(board, tinted=True), set(), sounding=False)
    pygame.image.save(surface, path)


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    run_script(Simulator(), str(ROOT / "examples" / "film.txt"), gif=IMAGES / "game.gif", scale=3)
    run_script(Simulator(), str(MATCH), gif=IMAGES / "match.gif", scale=3, second=Simulator())
    sheet(shots(TOUR), 4, 2).save(IMAGES / "screens-wide.png")
    sheet(shots(TOUR, upright=True), 8, 2).save(IMAGES / "screens-tall.png")
    sheet(shots(CONTROLS), 1, 4).save(IMAGES / "controls.png")
    draw_window(IMAGES / "window.png")
    draw_window_for_two(IMAGES / "window-two.png")
    for name, diagram in wiring_diagrams().items():
        (IMAGES / name).write_text(diagram, "utf-8")
