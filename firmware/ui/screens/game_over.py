"""Game Over: the result and its rank."""

from micropython import const

from firmware.game.rules import RULE_NAMES
from firmware.gui.choices import paint_footer
from firmware.gui.font import SMALL
from firmware.ui.art.medals import MEDAL_1, MEDAL_2, MEDAL_3
from firmware.ui.art.tunes import TUNE_CHRISTMAS
from firmware.ui.screen import Screen
from firmware.ui.views.results import result_text

_RANKS = (b"NOT RANKED", b"NEW BEST!", b"2ND BEST", b"3RD BEST")
_FRESH_PRESS_MS = const(600)


class GameOverScreen(Screen):
    choices = (b"RESTART", b"CHARTS", b"HOME")

    def enter(self) -> None:
        self._listening = False
        if self.keeper.last_game[1] == 1:
            self.sound.effect(TUNE_CHRISTMAS)

    def press(self, button: int) -> None:
        # Someone who is still mashing the buttons has not seen the result yet.
        self._listening = self._listening or self.navigator.quiet_ms >= _FRESH_PRESS_MS
        if self._listening:
            super().press(button)

    def confirm(self) -> None:
        rules = RULE_NAMES.index(self.manager.rules.name)
        self.navigator.show(("game", "charts", "menu")[self.chosen], rules)

    def paint(self) -> None:
        painter = self.painter
        rules = self.manager.rules
        result, rank, _, level, lines = self.keeper.last_game
        finished = bool(rules.goal_lines and result)
        painter.title(b"FINISHED" if finished else b"GAME OVER")
        text = result_text(rules, result) if result or rules.goal_lines else b"0"
        figures = (b"LINES %d" % lines, b"LEVEL %d" % level)
        medal = (MEDAL_1, MEDAL_2, MEDAL_3)[rank - 1]
        if painter.upright:
            y = 35 if rank else 26
            if rank:
                painter.bitmap_centred(medal, 15)
            painter.text_centred(painter.font_for(text, 64), text, y)
            painter.text_centred(SMALL, _RANKS[rank], y + 11)
            painter.text_centred(SMALL, figures[0], y + 23)
            painter.text_centred(SMALL, figures[1], y + 31)
        else:
            if rank:
                painter.bitmap(medal, 10, 17)
                painter.bitmap(medal, 118 - medal[0], 17)
            painter.text_centred(painter.font_for(text, 78), text, 18)
            painter.text_centred(SMALL, _RANKS[rank], 29)
            painter.text_centred(SMALL, b"    ".join(figures), 42)
        paint_footer(painter, self.choices, self.chosen)


SCREEN = GameOverScreen
