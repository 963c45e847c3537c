"""What Mode tells of each rule set, and lets a player adjust. A rule set needs no row here."""

from firmware.game.rules import Rules
from firmware.gui.font import time_text
from firmware.ui.context import Context
from firmware.ui.saves import Saves
from firmware.ui.signals import CHOSEN_RULES
from firmware.ui.views.results import result_text

# Each fits one line of the wide view, which is about 31 letters.
DESCRIPTIONS = {
    "kit": b"THE CLASSIC GAME OF THE AK KIT",
    "custom": b"YOU CHOOSE THE FIELD'S SIZE",
    "brick": b"TURNS NEED ROOM: NO WALL KICKS",
    "pivot": b"PIECES TURN ABOUT ONE CELL",
    "modern": b"WITH HOLD, T-SPINS AND COMBOS",
    "dig": b"RACE THROUGH 10 ROWS OF GARBAGE",
    "duel": b"AGAINST THE COMPUTER",
    "versus": b"AGAINST A FRIEND, OVER 3 WIRES",
}

# The one value that is asked for before a game: its name in SETTINGS, and its caption.
DIALS = {
    "modern": ("first_level", b"STARTING LEVEL"),
    "duel": ("strength", b"ITS STRENGTH"),
}


def description(rules: Rules) -> bytes:
    if rules.name in DESCRIPTIONS:
        return DESCRIPTIONS[rules.name]
    if rules.goal_lines:
        return b"%d LINES AGAINST THE CLOCK" % rules.goal_lines
    if rules.limit_ms:
        return b"THE MOST POINTS IN " + bytes(time_text(rules.limit_ms, False)).lstrip(b"\x00")
    return (b"MODERN" if rules.guideline else b"CLASSIC") + b" PLAY, %d A LINE" % rules.points[0]


def record_text(saves: Saves, rules: Rules) -> bytes:
    if rules.rival:
        from firmware.ui.matches.tallies import totals_of

        wins, losses = totals_of(saves, rules)
        return b"%dW %dL" % (wins, losses) if wins or losses else b"-"
    return result_text(rules, saves.best(rules.name))


def start_mode(ui: Context, rules: Rules) -> None:
    """From now on, Play starts it too."""
    ui.saves.choose("rules", rules.name)
    ui.keeper.save()  # not `save_soon`, which would write while the game begins
    ui.navigator.show("game", CHOSEN_RULES)
