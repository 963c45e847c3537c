"""The page of Charts for duel and versus: wins and losses."""

from firmware.game.rules import RIVAL_COMPUTER, Rules
from firmware.gui.font import BOLD, SMALL
from firmware.gui.painter import Painter
from firmware.ui.matches.tallies import STRENGTH_COUNT, tallies_of
from firmware.ui.saves import Saves


def paint_tallies(painter: Painter, saves: Saves, rules: Rules) -> None:
    pairs = tallies_of(saves, rules)
    painter.title(rules.name)
    by_strength = rules.rival == RIVAL_COMPUTER
    if by_strength and not painter.upright:
        _paint_across(painter, pairs)
        return
    rights = (38, 63) if by_strength else (painter.width // 2 - 8, painter.width // 2 + 26)
    y = 16 if by_strength else painter.height // 3
    for right, label in zip(rights, (b"WON", b"LOST")):
        painter.text_right(SMALL, label, right, y)
    for index, pair in enumerate(pairs[:STRENGTH_COUNT] if by_strength else pairs[:1]):
        if by_strength:
            painter.text(SMALL, b"CPU %d" % (index + 1), 0, y + 11 + 11 * index)
        for right, count in zip(rights, pair):
            text = b"%d" % min(count, 999)
            painter.text_right(painter.font_for(text, 20), text, right, y + 10 + 11 * index)


def _paint_across(painter: Painter, pairs: "list[list[int]]") -> None:
    for row, label in enumerate((b"CPU", b"WON", b"LOST")):
        painter.text(SMALL, label, 1, 17 + 13 * row)
    painter.canvas.hline(0, 25, 128, 1)
    for index, pair in enumerate(pairs[:STRENGTH_COUNT]):
        for row, count in enumerate([index + 1] + pair):
            text = b"%d" % min(count, 999)
            font = BOLD if count < 100 else SMALL
            painter.text_centred(font, text, 19 + 13 * row - font.height // 2, 1, 33 + 21 * index)
