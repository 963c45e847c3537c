"""Link: waits for the other board, and says what is heard of it."""

from micropython import const

from firmware.gui.choices import paint_footer
from firmware.gui.font import SMALL
from firmware.gui.signals import SCREEN_FRAME
from firmware.ui.screen import Screen
from firmware.ui.views.captions import wrapped

_FRAME_MS = const(150)
_WIRE_DOTS = const(6)


class LinkScreen(Screen):
    choices = (b"LEAVE",)

    def enter(self) -> None:
        self._frame = 0
        self.navigator.after(SCREEN_FRAME, _FRAME_MS, _FRAME_MS)

    def confirm(self) -> None:
        self.navigator.show("menu")

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_FRAME:
            self._frame = (self._frame + 1) % _WIRE_DOTS
            self.dirty = True

    def paint(self) -> None:
        painter = self.painter
        assert self.ui.match
        headline, advice = self.ui.match.news()
        painter.title(b"VERSUS")
        y = 22 if painter.upright else 15
        self._paint_boards(painter.width // 2, y)
        painter.text_centred(painter.font_for(headline, painter.width), headline, y + 20)
        for index, line in enumerate(wrapped(advice, painter.width)):
            painter.text_centred(SMALL, line, y + 31 + 7 * index)
        paint_footer(painter, self.choices, self.chosen)

    def paint_move(self, was: int) -> None:
        paint_footer(self.painter, self.choices, self.chosen, was)

    def _paint_boards(self, centre: int, y: int) -> None:
        """Two of them, and a pulse that runs along the wire between."""
        canvas = self.painter.canvas
        for x in (centre - 31, centre + 13):
            self.painter.frame(x, y, 18, 15)
            canvas.fill_rect(x + 3, y + 3, 12, 6, 1)
            for button in range(3):
                canvas.fill_rect(x + 3 + 5 * button, y + 11, 2, 1, 1)
        for dot in range(_WIRE_DOTS):
            reach = dot == self._frame
            canvas.fill_rect(centre - 11 + 4 * dot, y + 7 - reach, 2, 1 + 2 * reach, 1)


SCREEN = LinkScreen
