"""Dial: asks for a mode's one adjustable value, and starts it. A part of Mode."""

from firmware.game.rules import RULE_SETS
from firmware.gui.font import BOLD, SMALL
from firmware.ui.modes import DIALS, start_mode
from firmware.ui.screen import Screen
from firmware.ui.settings import SETTINGS
from firmware.ui.views.captions import paint_caption, paint_start_title


class DialScreen(Screen):
    """The argument is a place in RULE_SETS. The choices are the values, and then BACK."""

    def enter(self) -> None:
        self._rules = RULE_SETS[self.argument]
        self._setting, self._caption = DIALS[self._rules.name]
        _, self._lowest, highest = SETTINGS[self._setting]
        self._steps = highest - self._lowest + 1
        self.chosen = self.saves.settings[self._setting] - self._lowest

    def choice_count(self) -> int:
        return self._steps + 1

    def confirm(self) -> None:
        if self.chosen == self._steps:
            self.navigator.show("mode", self.argument)
        else:
            self.saves.choose(self._setting, self._lowest + self.chosen)
            start_mode(self.ui, self._rules)

    def paint(self) -> None:
        painter = self.painter
        starts = self.chosen < self._steps
        paint_start_title(painter, self._rules.name, starts and bool(self.saves.paused_game()))
        paint_caption(
            painter, b"ROTATE STARTS THE GAME" if starts else b"BACK TO THE LIST OF MODES"
        )
        centre, y = painter.width // 2, 38 if painter.upright else 15
        painter.text_centred(SMALL, self._caption, y)
        painter.slab(centre - 26, y + 8, 52, 11)
        value = b"%d" % (self._lowest + self.chosen) if starts else b"BACK"
        painter.text_centred(BOLD, value, y + 10, 0)
        painter.text(BOLD, b"<", centre - 23, y + 10, 0)
        painter.text_right(BOLD, b">", centre + 23, y + 10, 0)
        self._paint_stairs(y + (42 if painter.upright else 36), self.chosen if starts else -1)

    def _paint_stairs(self, floor: int, last_lit: int) -> None:
        painter = self.painter
        pitch = max(60 // self._steps, 2)
        left = (painter.width - pitch * self._steps + 1) // 2
        for step in range(self._steps):
            height = 2 + 12 * (step + 1) // self._steps if step <= last_lit else 1
            painter.canvas.fill_rect(left + step * pitch, floor - height, pitch - 1, height, 1)


SCREEN = DialScreen
