"""Reads the text on a panel. It notes what is drawn, and later looks for it among the pixels."""

from collections.abc import Callable
from functools import wraps
from itertools import groupby
from typing import Any, NamedTuple

from host_sim.front_ends.picture import panel_mask
from host_sim.simulator import Simulator
from host_sim.stand_ins import framebuf
from host_sim.stand_ins.unmodelled import Module, names_in

_MOST_NOTED = 300
_CLEAR_SHARE = 0.9  # of the pixels between its strokes: a thing may pass behind a text


class _Drawn(NamedTuple):
    y: int
    x: int
    text: str
    ink: bool
    height: int
    width: int


class PanelText:
    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._noted: dict[_Drawn, Callable[[Any], object]] = {}  # each draws it again, at 0, 0
        simulator.before_boot.append(self._listen)

    def read(self) -> str:
        """A line for each row of text, from the top."""
        panel = panel_mask(self._simulator, turned=True)
        found: list[_Drawn] = []
        for drawn in reversed(self._noted):
            if not any(_overlap(drawn, newer) for newer in found) and self._shows(drawn, panel):
                found.append(drawn)
        rows = groupby(sorted(found, key=_place), key=lambda drawn: _place(drawn)[0])
        return "\n".join(" ".join(drawn.text.strip() for drawn in row) for _, row in rows)

    def _shows(self, drawn: _Drawn, panel: Any) -> bool:
        pixels = bytearray(drawn.width * drawn.height)
        self._noted[drawn](framebuf.FrameBuffer(pixels, drawn.width, drawn.height, framebuf.GS8))
        strokes, gaps = [], []
        for index, is_stroke in enumerate(pixels):
            x, y = drawn.x + index % drawn.width, drawn.y + index // drawn.width
            if 0 <= x < panel.width and 0 <= y < panel.height:
                has_ink = bool(panel.getpixel((x, y))) == drawn.ink
                strokes.append(has_ink) if is_stroke else gaps.append(not has_ink)
        return bool(strokes) and all(strokes) and sum(gaps) >= _CLEAR_SHARE * len(gaps)

    def _note(self, drawn: _Drawn, draw_again: Callable[[Any], object]) -> None:
        if drawn.text.strip():
            self._noted.pop(drawn, None)
            self._noted[drawn] = draw_again
            if len(self._noted) > _MOST_NOTED:
                del self._noted[next(iter(self._noted))]

    def _listen(self) -> None:
        loader, note, plain_text = self._simulator.loader, self._note, framebuf.FrameBuffer.text

        class FrameBuffer(framebuf.FrameBuffer):
            def text(self, text: Any, x: int, y: int, ink: int = 1) -> None:
                plain_text(self, text, x, y, ink)
                drawn = _Drawn(y, x, _as_str(text), bool(ink), 8, 8 * len(_as_str(text).encode()))
                note(drawn, lambda canvas: plain_text(canvas, drawn.text, 0, 0, 1))

        names = names_in(framebuf) | {"FrameBuffer": FrameBuffer}
        loader.modules["framebuf"] = Module("framebuf", names)
        font_class = loader.load("firmware.gui.font").Font
        plain_draw = font_class.draw

        @wraps(plain_draw)
        def draw(font: Any, canvas: Any, text: Any, x: int, y: int, ink: int = 1) -> int:
            end: int = plain_draw(font, canvas, text, x, y, ink)
            drawn = _Drawn(y, x, _as_str(text).upper(), bool(ink), font.height, end - x - 1)
            note(drawn, lambda canvas: plain_draw(font, canvas, drawn.text, 0, 0))
            return end

        font_class.draw = draw


def _as_str(text: str | bytes | bytearray) -> str:
    return text if isinstance(text, str) else bytes(text).decode(errors="replace").strip("\0")


def _place(drawn: _Drawn) -> tuple[int, int]:
    """Fonts of two sizes share a row if their middles are level."""
    return drawn.y + drawn.height // 2, drawn.x


def _overlap(one: _Drawn, other: _Drawn) -> bool:
    across = one.x < other.x + other.width and other.x < one.x + one.width
    return across and one.y < other.y + other.height and other.y < one.y + one.height
