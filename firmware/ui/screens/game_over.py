"""Game Over: the result, its rank and the game's figures."""

from micropython import const

from firmware.game.rules import RULE_NAMES
from firmware.gui.choices import paint_footer
from firmware.gui.font import BOLD, SMALL
from firmware.gui.medals import MEDAL_1, MEDAL_2, MEDAL_3
from firmware.gui.signals import SCREEN_TIMEOUT
from firmware.parts import HAS_EXTRAS
from firmware.ui.art.tunes import TUNE_CHRISTMAS
from firmware.ui.screen import Screen
from firmware.ui.views.figures import figures_of, paint_figures
from firmware.ui.views.results import result_text

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.gui.painter import Bitmap

_RANKS = (b"NOT RANKED", b"NEW BEST!", b"2ND BEST", b"3RD BEST")
_FRESH_PRESS_MS = const(600)
_LONGEST_GUARD_MS = const(2000)


class GameOverScreen(Screen):
    choices: "tuple[bytes, ...]" = (b"RESTART", b"CHARTS", b"HOME")

    def enter(self) -> None:
        self.guard_the_result(self.navigator.previous != "name")
        if self.saves.initials:
            self.choices += (b"NAME",)
        if self.navigator.previous == "name":
            self.chosen = len(self.choices) - 1  # so that a press too many starts no game
        elif self.keeper.last_game[1] == 1:
            self.sound.effect(TUNE_CHRISTMAS)

    def guard_the_result(self, guards: bool) -> None:
        """Someone who is still mashing the buttons has not seen it yet."""
        self._listening = not guards
        self.navigator.after(SCREEN_TIMEOUT, _LONGEST_GUARD_MS)

    def handle(self, signal: int, value: int) -> None:
        if signal == SCREEN_TIMEOUT:
            self._listening = True

    def press(self, button: int) -> None:
        self._listening = self._listening or self.navigator.quiet_ms >= _FRESH_PRESS_MS
        if self._listening:
            super().press(button)

    def confirm(self) -> None:
        rules = RULE_NAMES.index(self.manager.rules.name)
        self.navigator.show(("game", "charts", "menu", "name")[self.chosen], rules)

    def paint(self) -> None:
        painter = self.painter
        rules = self.manager.rules
        result, rank = self.keeper.last_game[:2]
        finished = bool(rules.goal_lines and result)
        painter.title(b"FINISHED" if finished else b"GAME OVER")
        text = result_text(rules, result) if result or rules.goal_lines else b"0"
        medal = (MEDAL_1, MEDAL_2, MEDAL_3)[rank - 1]
        if HAS_EXTRAS:
            self._paint_with_figures(text, rank, medal)
        else:
            self._paint_plainly(text, rank, medal)
        paint_footer(painter, self.choices, self.chosen)

    def paint_move(self, was: int) -> None:
        paint_footer(self.painter, self.choices, self.chosen, was)

    def _paint_with_figures(self, text: bytes, rank: int, medal: "Bitmap") -> None:
        painter = self.painter
        initials = self.saves.initials.last_used() if self.saves.initials and rank else ""
        painter.text_centred(painter.font_for(text, 64 if painter.upright else 72), text, 14)
        if not painter.upright:
            painter.text_centred(SMALL, _RANKS[rank], 24)
            if rank:
                painter.bitmap(medal, 8, 15)
                painter.text_right(BOLD, initials, 126, 18)
        elif rank:
            painter.bitmap(medal, 4, 23)
            painter.text_centred(SMALL, _RANKS[rank], 24 if initials else 28, 1, 40)
            painter.text_centred(SMALL, initials, 31, 1, 40)
        else:
            painter.text_centred(SMALL, _RANKS[rank], 26)
        paint_figures(painter, figures_of(self.keeper, self.manager.rules))

    def _paint_plainly(self, text: bytes, rank: int, medal: "Bitmap") -> None:
        painter = self.painter
        level, lines = self.keeper.last_game[3:]
        figures = (b"LINES %d" % lines, b"LEVEL %d" % level)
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


SCREEN = GameOverScreen
