"""The panel as rows of characters."""

from collections.abc import Iterator

from PIL import Image

from host_sim.front_ends.picture import BLACK, Colour

# A braille character's bit for each of its dots, by row and column.
BRAILLE_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
BLOCK_BITS = ((1,), (2,))
BLOCKS = " \u2580\u2584\u2588"


def character_size(picture: Image.Image, blocks: bool) -> tuple[int, int]:
    return (
        (picture.width, picture.height // 2)
        if blocks
        else (picture.width // 2, picture.height // 4)
    )


def text_rows(picture: Image.Image, blocks: bool) -> Iterator[list[tuple[str, Colour]]]:
    """Each character with the colour of its lit pixels: half blocks, or else smaller braille."""
    bits = BLOCK_BITS if blocks else BRAILLE_BITS
    data = picture.tobytes()
    pixels = list(zip(data[0::3], data[1::3], data[2::3], strict=True))
    dots = [(y * picture.width + x, bit) for y, row in enumerate(bits) for x, bit in enumerate(row)]
    for top in range(0, picture.height, len(bits)):
        row = []
        for start in range(top * picture.width, (top + 1) * picture.width, len(bits[0])):
            code, colour = 0, BLACK
            for offset, bit in dots:
                if pixels[start + offset] != BLACK:
                    code, colour = code | bit, pixels[start + offset]
            row.append((BLOCKS[code] if blocks or not code else chr(0x2800 + code), colour))
        yield row
