"""A finished game's figures, for Game Over. An optional part."""

from firmware.game.rules import Rules
from firmware.gui.font import SMALL, time_text
from firmware.gui.painter import Painter
from firmware.ui.keeper import Keeper


def figures_of(keeper: Keeper, rules: Rules) -> "tuple[tuple[bytes, bytes], ...]":
    """The last game's, each with its label."""
    level, lines = keeper.last_game[3:]
    played_ms, pieces, fours, t_spins = keeper.last_figures
    hundredths = (pieces * 100_000 + played_ms // 2) // played_ms if played_ms else 0
    return (
        (b"LINES", b"%d" % lines),
        (b"LEVEL", b"%d" % level),
        (b"TIME", bytes(time_text(played_ms, False)).lstrip(b"\x00")),
        (b"PIECES/S", b"%d.%02d" % divmod(hundredths, 100)),
        (b"FOURS", b"%d" % fours),
        # Only the modern rules know a T-spin.
        (b"T-SPINS", b"%d" % t_spins) if rules.guideline else (b"PIECES", b"%d" % pieces),
    )


def paint_figures(painter: Painter, figures: "tuple[tuple[bytes, bytes], ...]") -> None:
    """One column in the tall view, and two in the wide."""
    for index, (label, value) in enumerate(figures):
        if painter.upright:
            left, right, y = 2, 62, 40 + 7 * index
        else:
            left, right = (2, 56) if index < 3 else (66, 126)
            y = 33 + 7 * (index % 3)
        start = painter.text(SMALL, label, left, y)
        end = right - SMALL.width(value)
        painter.text(SMALL, value, end, y)
        for x in range(end - 3, start, -3):
            painter.canvas.pixel(x, y + 4, 1)
