"""Charts: the top three of each rule set."""

from firmware.game.rules import RULE_NAMES, RULE_SETS
from firmware.gui.choices import paint_footer
from firmware.gui.font import printable
from firmware.gui.top_three_view import paint_top_three
from firmware.ui.screen import Screen
from firmware.ui.signals import CHOSEN_RULES
from firmware.ui.views.results import result_text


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
        results = [result_text(rules, result) for result in self.saves.charts[rules.name]]
        painter.title(printable(rules.name if painter.upright else rules.name + " top 3"))
        owners = self.saves.initials.of_chart(rules.name) if self.saves.initials else []
        paint_top_three(painter, results, owners)

    def paint_move(self, was: int) -> None:
        paint_footer(self.painter, self.choices, self.chosen, was)


SCREEN = ChartsScreen
