"""A result of the charts as text."""

from firmware.game.rules import Rules
from firmware.gui.font import number_text, time_text

ENDS_PAUSED_GAME = b"ENDS PAUSED GAME"  # shown wherever a press would start another


def result_text(rules: Rules, result: int) -> bytes:
    if not result:
        return b"-"
    text = time_text(result, True) if rules.goal_lines else number_text(result)
    return bytes(text).lstrip(b"\x00")
