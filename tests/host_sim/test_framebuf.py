"""The `framebuf` stand-in, held to MicroPython's own."""

import random

from host_sim.stand_ins import framebuf
from tests.support.portable.drawing import draw
from tools.unix_port import call

MONO = ("MONO_VLSB", "MONO_HLSB", "MONO_HMSB")
LAYOUTS = (*MONO, "GS2_HMSB", "GS4_HMSB", "GS8", "RGB565")


def random_call(chance, layout):
    def place(count):
        return [chance.randint(-12, 36) for _ in range(count)]

    colour = chance.choice((0, 1, 1, 6, 0x1234))
    filled = chance.random() < 0.4
    source = [list(chance.randbytes(400)), chance.randint(1, 14), chance.randint(1, 14), layout]
    other = source[:3] + [chance.choice((*MONO, "GS2_HMSB", "GS4_HMSB"))]
    radii = [chance.choice((0, 1, chance.randrange(25), chance.randrange(25))) for _ in range(2)]
    return chance.choice(
        [
            ["pixel", *place(2)],
            ["pixel", *place(2), colour],
            ["pixel", 1.0, 1, colour],
            ["hline", *place(3), colour],
            ["vline", *place(3), colour],
            ["line", *place(4), colour],
            ["rect", *place(4), colour, filled],
            ["fill_rect", *place(4), colour],
            ["ellipse", *place(2), *radii, colour],
            ["ellipse", *place(2), *radii, colour, filled, chance.randrange(32)],
            ["poly", 0, 2, place(chance.randrange(14)), colour, filled],
            ["poly", *place(2), [n // 4 for n in place(chance.randrange(14))], colour, True],
            ["poly", 0, 0, ["a list"], colour],
            ["text", 5, 0, 0],
            ["scroll", chance.randint(-4, 4), chance.randint(-4, 4)],
            ["blit", source, *place(2)],
            ["blit", other, *place(2), chance.randint(-1, 1)],
            ["blit", other, *place(2), chance.randint(-1, 1), list(range(15, -1, -1))],
        ]
    )


def test_drawing_gives_the_same_bytes_in_every_format(micropython):
    chance = random.Random(1)
    cases = [
        [layout, chance.randint(5, 30), chance.randint(5, 30)]
        + [[["fill", chance.randrange(2)]] + [random_call(chance, layout) for _ in range(10)]]
        for layout in LAYOUTS * 70
    ]
    real = call(micropython, {}, "tests.support.portable.drawing.draw", cases)
    for case, ours, theirs in zip(cases, draw(cases, framebuf), real, strict=True):
        assert ours == theirs, case


def test_each_letter_has_a_shape_of_its_own_in_a_cell_of_8_by_8():
    text = "".join(map(chr, range(32, 128))) + "\u00e9"
    buffer = bytearray(8 * 98)
    framebuf.FrameBuffer(buffer, 8 * 98, 8, framebuf.MONO_VLSB).text(text, 0, 0)
    cells = [bytes(buffer[start : start + 8]) for start in range(0, len(buffer), 8)]
    assert len(set(cells)) == 96 and cells[0] == bytes(8)
    assert cells[95] == cells[96] == cells[97]  # one for each byte of UTF-8, as on a board
