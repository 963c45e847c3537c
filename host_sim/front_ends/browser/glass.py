"""A short cut to `OledChip.pixels`, whose loop in Python would cost more than the whole game."""

from framebuf import GS8, MONO_VLSB, FrameBuffer  # type: ignore[import-not-found]

from host_sim.hardware.oled_chip import HEIGHT, WIDTH, OledChip

_picture = bytearray(WIDTH * HEIGHT)
_canvas = FrameBuffer(_picture, WIDTH, HEIGHT, GS8)


def pixels_of(panel: OledChip) -> "bytes | bytearray":
    """Valid until the next call."""
    is_moved = panel.start_line or panel.row_offset or not panel.rows_interleaved
    is_moved = is_moved or panel.scroll.rows_moved
    is_whole = panel.is_lit() and (panel.columns, panel.rows) == (WIDTH, HEIGHT)
    if is_moved or panel.inverted or panel.all_lit or not is_whole:
        return panel.pixels()
    _canvas.blit(FrameBuffer(panel.ram, WIDTH, HEIGHT, MONO_VLSB), 0, 0)
    if panel.rows_mirrored:
        return _picture
    return b"".join([_picture[y * WIDTH : (y + 1) * WIDTH] for y in range(HEIGHT - 1, -1, -1)])
