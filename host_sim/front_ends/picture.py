"""What the modelled panel shows, as an image."""

from PIL import Image

from host_sim.front_ends.tint import patches
from host_sim.hardware.oled_chip import HEIGHT, WIDTH
from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
_SURROUND: Colour = (70, 74, 84)
_MARGIN = 3
# By kind: I, O, T, S, Z, J, L.
PIECE_COLOURS: tuple[Colour, ...] = (
    (0, 225, 240), (250, 220, 0), (200, 100, 255), (70, 230, 80),
    (255, 75, 75), (85, 130, 255), (255, 155, 30),
)  # fmt: skip


def panel_mask(simulator: Simulator, turned: bool) -> Image.Image:
    """Lit pixels are 255. If `turned`, it stands the way up that a player would hold it."""
    panel = simulator.panel
    image = Image.frombytes("L", (WIDTH, HEIGHT), panel.pixels()).point(lambda lit: 255 * lit)
    return image.rotate(90 * panel.quarter_turns(), expand=True) if turned and panel.on else image


def panel_picture(simulator: Simulator, tinted: bool = False, ink: Colour = WHITE) -> Image.Image:
    """The picture the right way up. The tint colours lit pixels, and never lights one."""
    mask = panel_mask(simulator, turned=True)
    colours = Image.new("RGB", mask.size, ink)
    if tinted:
        for x, y, width, height, kind in patches(Probe(simulator)):
            if 1 <= kind <= len(PIECE_COLOURS):
                colours.paste(PIECE_COLOURS[kind - 1], (x, y, x + width, y + height))
    return Image.composite(colours, Image.new("RGB", mask.size, BLACK), mask)


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    """One alone stays as it is."""
    if len(pictures) == 1:
        return pictures[0]
    width = sum(picture.width + 2 * _MARGIN for picture in pictures)
    height = max(picture.height for picture in pictures) + 2 * _MARGIN
    whole, x = Image.new("RGB", (width, height), _SURROUND), _MARGIN
    for picture in pictures:
        whole.paste(picture, (x, (height - picture.height) // 2))
        x += picture.width + 2 * _MARGIN
    return whole


def enlarged(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
