"""Mode: tells each rule set in a line, and starts it. An optional part."""

from micropython import const

from firmware.game.rules import RULE_NAMES, rules_named
from firmware.gui.choices import UNPAINTED
from firmware.gui.font import SMALL, Font
from firmware.gui.scrolling_list import paint_list
from firmware.ui.modes import DIALS, description, record_text, start_mode
from firmware.ui.setting_page import SettingPage
from firmware.ui.views.captions import paint_caption, paint_start_title

# With MORE these make a ring of 11 rows, none of them over five presses from the first. That
# keeps every mode within eight presses of the Menu. Further rule sets stand behind MORE.
_FIRST_PAGE_MODES = const(10)

# The rows that are no rule set, in capitals, and their captions.
_CAPTIONS = {
    "MORE": b"CONTROLS, TILES, THE WAY HOME",
    "BUTTONS": b"SEE AND ADJUST THE CONTROLS",
    "TILES": b"PLAIN ONES SHOW HOLES BEST",
    "MODES": b"BACK TO THE LIST OF MODES",
    "HOME": b"BACK TO THE MENU",
}
_FIRST_PAGE = RULE_NAMES[:_FIRST_PAGE_MODES] + ("MORE",)
_SECOND_PAGE = RULE_NAMES[_FIRST_PAGE_MODES:] + ("BUTTONS", "TILES", "MODES", "HOME")


class ModeScreen(SettingPage):
    """It opens on the rule set whose place in RULE_SETS is the argument."""

    def enter(self) -> None:
        from_buttons = self.navigator.previous == "buttons"
        self._go_to("BUTTONS" if from_buttons else RULE_NAMES[self.argument])

    def confirm(self) -> None:
        row = self._rows[self.chosen]
        if row in DIALS:
            self.navigator.show("dial", RULE_NAMES.index(row))
        elif row in RULE_NAMES:
            start_mode(self.ui, rules_named(row))
        elif row == "MORE":
            self._go_to(_SECOND_PAGE[0])
        elif row == "MODES":
            self._go_to(_FIRST_PAGE[0])
        elif row == "TILES":
            self.step("tiles", 1)
        else:
            self.navigator.show("buttons" if row == "BUTTONS" else "menu")

    def paint(self) -> None:
        self.paint_move(UNPAINTED)

    def paint_move(self, was: int) -> None:
        painter = self.painter
        warns = self._ends_paused_game(self.chosen)
        if was == UNPAINTED or warns != self._ends_paused_game(was):
            paint_start_title(painter, b"MODE" if self._rows is _FIRST_PAGE else b"MORE", warns)
        row = self._rows[self.chosen]
        caption = description(rules_named(row)) if row in RULE_NAMES else _CAPTIONS[row]
        top = paint_caption(painter, caption, was != UNPAINTED)
        paint_list(painter, self._rows, self.chosen, self._paint_value, was, top)

    def _ends_paused_game(self, index: int) -> bool:
        return self._rows[index] in RULE_NAMES and bool(self.saves.paused_game())

    def _go_to(self, row: str) -> None:
        self.choices = self._rows = _FIRST_PAGE if row in _FIRST_PAGE else _SECOND_PAGE
        self.chosen = self._rows.index(row)
        self.dirty = True

    def _paint_value(self, index: int, font: Font, right: int, y: int, ink: int) -> None:
        row = self._rows[index]
        if row in RULE_NAMES:
            text = record_text(self.saves, rules_named(row))
        elif row == "TILES":
            text = b"PLAIN" if self.saves.settings["tiles"] else b"PATTERN"
        else:
            text = b">" if row in ("MORE", "BUTTONS") else b""
        room = right - font.width(row) - 4
        if font.width(text) > room:
            y += (font.height - SMALL.height) // 2
            font = SMALL
        if font.width(text) > room and text.isdigit():
            text = text[:-3] + b"K"
        if font.width(text) <= room:
            self.painter.text_right(font, text, right, y, ink)


SCREEN = ModeScreen
