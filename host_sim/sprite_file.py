"""Turns a PNG into the file that firmware/gui/sprite.py reads."""

import warnings
from pathlib import Path

from PIL import Image, ImageChops

from host_sim.errors import InputError

LONGEST_SIDE = 1024
MOST_PIXELS = 32_768  # four whole panels, which take 8 KiB of a board's heap
_DARK, _LIT, _TRANSPARENT = range(3)


def sprite_name(png_name: str) -> str:
    return png_name.rpartition(".")[0] + ".sprite"


def sprite_of(png: Path) -> bytes:
    """Bright pixels are lit. If none is bright, as in black ink on nothing, the ink is lit."""
    red, green, blue, alpha = _read(png).split()
    brightness = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    pixels = [
        _TRANSPARENT if opacity < 128 else _LIT if bright >= 128 else _DARK
        for bright, opacity in zip(brightness.tobytes(), alpha.tobytes(), strict=True)
    ]
    if _LIT not in pixels and _TRANSPARENT in pixels:
        pixels = [_LIT if pixel == _DARK else pixel for pixel in pixels]
    width, height = alpha.size
    packed = bytearray(width.to_bytes(2) + height.to_bytes(2))
    for y in range(height):
        row = pixels[y * width : (y + 1) * width]
        for x in range(0, width, 4):
            packed.append(sum(pixel << 2 * place for place, pixel in enumerate(row[x : x + 4])))
    return bytes(packed)


def _read(png: Path) -> Image.Image:
    """As RGBA."""
    too_large = InputError(
        f"{png} is too large for a sprite, which has at most {LONGEST_SIDE} pixels a side and "
        f"{MOST_PIXELS} in all. The panel is 128 by 64"
    )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(png) as image:
            if max(image.size) > LONGEST_SIDE or image.width * image.height > MOST_PIXELS:
                raise too_large
            if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
                return image.point(lambda grey: grey / 257).convert("RGBA")
            return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{png} cannot be read as a picture: {error}") from None
