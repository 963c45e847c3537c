"""Asks before a chart is cleared. The argument is a place in RULE_SETS."""

from firmware.game.rules import RULE_NAMES
from firmware.gui.dialog import Dialog
from firmware.parts import HAS_INITIALS
from firmware.ui.context import Context


class ClearChartScreen(Dialog):
    title = b"CLEAR?"
    choices = (b"KEEP", b"CLEAR")

    def __init__(self, ui: Context, argument: int) -> None:
        super().__init__(ui, argument)
        self.ui = ui
        self.saves = ui.saves

    def lines(self) -> "tuple[bytes, str, bytes]":
        return b"THE TOP 3 OF", RULE_NAMES[self.argument], b"WILL BE LOST"

    def answer(self, yes: bool) -> None:
        if yes:
            self.saves.charts[RULE_NAMES[self.argument]] = []
            if HAS_INITIALS:
                self.saves.initials.store(RULE_NAMES[self.argument], [])
            self.ui.keeper.save_soon()
        self.navigator.show("charts", self.argument)


SCREEN = ClearChartScreen
