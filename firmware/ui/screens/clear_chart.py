"""Asks before a chart is cleared. The argument is a place in RULE_SETS."""

from firmware.game.rules import RULE_NAMES
from firmware.ui.choices import paint_footer
from firmware.ui.font import BOLD, SMALL, printable
from firmware.ui.screen import Screen

_CLEAR_CHOICES = (b"KEEP", b"CLEAR")


class ClearChartScreen(Screen):
    def choice_count(self) -> int:
        return len(_CLEAR_CHOICES)

    def confirm(self) -> None:
        if _CLEAR_CHOICES[self.chosen] == b"CLEAR":
            self.saves.charts[RULE_NAMES[self.argument]] = []
            self.ui.save()
        self.ui.show("charts", self.argument)

    def paint(self) -> None:
        painter = self.painter
        painter.title(b"CLEAR?")
        y = 34 if painter.upright else 18
        painter.text_centred(SMALL, b"THE TOP 3 OF", y)
        painter.text_centred(BOLD, printable(RULE_NAMES[self.argument]), y + 9)
        painter.text_centred(SMALL, b"WILL BE LOST", y + 20)
        paint_footer(painter, _CLEAR_CHOICES, self.chosen)


SCREEN = ClearChartScreen
