"""Game Over, after a duel or versus: the result, the tally of this sitting, and a rematch."""

from firmware.game.rules import RULE_SETS
from firmware.gui.choices import paint_footer
from firmware.gui.font import BOLD, SMALL
from firmware.ui.art.tunes import TUNE_CHRISTMAS
from firmware.ui.screens.game_over import GameOverScreen
from firmware.ui.views.captions import wrapped

_TITLES = {"won": b"YOU WIN!", "lost": b"YOU LOSE", "draw": b"A DRAW", None: b"NO RESULT"}


class MatchOverScreen(GameOverScreen):
    choices = (b"REMATCH", b"CHARTS", b"HOME")

    def enter(self) -> None:
        assert self.ui.match
        self._match = self.ui.match
        self.guard_the_result(self.navigator.previous == "game")
        if self._match.outcome == "won":
            self.sound.effect(TUNE_CHRISTMAS)

    def confirm(self) -> None:
        place = RULE_SETS.index(self._match.rules)
        self.navigator.show(("game", "charts", "menu")[self.chosen], place)

    def paint(self) -> None:
        painter, match = self.painter, self._match
        painter.title(_TITLES[match.outcome])
        y, reach = (20, 17) if painter.upright else (15, 26)
        painter.text_centred(BOLD, b"-", y + 9)
        for name, count, side in ((b"YOU", match.wins, -1), (match.rival_name(), match.losses, 1)):
            centre = painter.width // 2 + side * reach
            painter.text_centred(SMALL, name, y, 1, centre)
            painter.text_centred(BOLD, b"%d" % count, y + 9, 1, centre)
        headline, advice = match.news()
        if not headline:
            lines = self.keeper.last_game[4]
            headline = b"1 LINE" if lines == 1 else b"%d LINES" % lines
        for index, line in enumerate([headline] + wrapped(advice, painter.width)):
            painter.text_centred(SMALL, line, y + (28 if painter.upright else 23) + 7 * index)
        paint_footer(painter, self.choices, self.chosen)


SCREEN = MatchOverScreen
