"""Asks before a chart is cleared. The argument is a place in RULE_SETS."""

from firmware.game.rules import RULE_NAMES, RULE_SETS
from firmware.gui.dialog import Dialog
from firmware.ui.context import Context


class ClearChartScreen(Dialog):
    title = b"CLEAR?"
    choices = (b"KEEP", b"CLEAR")

    def __init__(self, ui: Context, argument: int) -> None:
        super().__init__(ui, argument)
        self.ui = ui
        self.saves = ui.saves

    def lines(self) -> "tuple[bytes, str, bytes]":
        is_match = RULE_SETS[self.argument].rival
        return (
            b"THE TALLY OF" if is_match else b"THE TOP 3 OF",
            RULE_NAMES[self.argument],
            b"WILL BE LOST",
        )

    def answer(self, yes: bool) -> None:
        if yes:
            self.saves.charts[RULE_NAMES[self.argument]] = []
            if self.saves.initials:
                self.saves.initials.store(RULE_NAMES[self.argument], [])
            self.saves.section("tallies").pop(RULE_NAMES[self.argument], None)
            self.ui.keeper.save_soon()
        self.navigator.show("charts", self.argument)


SCREEN = ClearChartScreen
