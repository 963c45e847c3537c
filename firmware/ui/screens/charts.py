"""Charts: the top three of each rule set."""

from micropython import const

from firmware.game.rules import RULE_NAMES, RULE_SETS
from firmware.gui.choices import paint_footer
from firmware.gui.font import BOLD, SMALL, printable
from firmware.ui.art.medals import MEDAL_1, MEDAL_2, MEDAL_3
from firmware.ui.screen import Screen
from firmware.ui.signals import CHOSEN_RULES
from firmware.ui.views.results import result_text

_MARGIN = const(10)


class ChartsScreen(Screen):
    choices = (b"HOME", b"NEXT", b"CLEAR")

    def enter(self) -> None:
        if self.argument == CHOSEN_RULES:
            self.argument = RULE_NAMES.index(self.saves.settings["rules"])

    def confirm(self) -> None:
        choice = self.choices[self.chosen]
        if choice == b"HOME":
            self.navigator.show("menu")
        elif choice == b"NEXT":
            self.argument = self.ui.rules_after(self.argument)
            self.dirty = True
        else:
            self.navigator.show("clear_chart", self.argument)

    def paint(self) -> None:
        painter = self.painter
        rules = RULE_SETS[self.argument]
        paint_footer(painter, self.choices, self.chosen)
        if rules.rival:
            from firmware.ui.views.tally_chart import paint_tallies

            paint_tallies(painter, self.saves, rules)
            return
        results = self.saves.charts[rules.name] + [0, 0, 0]
        painter.title(printable(rules.name if painter.upright else rules.name + " top 3"))
        owners = self.saves.initials.of_chart(rules.name) if self.saves.initials else []
        for place, medal in enumerate((MEDAL_1, MEDAL_2, MEDAL_3)):
            text = result_text(rules, results[place])
            if painter.upright:
                x, y, right = 1, 18 + 20 * place, 63
            else:
                x, y, right = _MARGIN, 13 + 14 * place, 128 - _MARGIN
            painter.bitmap(medal, x, y)
            if place < len(owners):
                if painter.upright:  # above the result
                    painter.text_right(SMALL, owners[place], right, y)
                    y += 3
                else:
                    painter.text(BOLD, owners[place], x + 17, y + 5)
            font = painter.font_for(text, right - x - 14)
            painter.text_right(font, text, right, y + 8 - font.height // 2)

    def paint_move(self, was: int) -> None:
        paint_footer(self.painter, self.choices, self.chosen, was)


SCREEN = ChartsScreen
