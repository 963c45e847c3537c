"""Which tune goes with the news from a game. An optional part."""

from firmware.game.signals import SCREEN_AWARDS, SCREEN_BLOCK_LOCKED
from firmware.game.state import AWARD_LEVEL_UP, AWARD_MINI_T_SPIN, AWARD_T_SPIN, AWARD_TETRIS
from firmware.gui.sound import Sound
from firmware.ui.art.tunes import TUNE_EXPLOSION, TUNE_FEAT, TUNE_HARD_DROP, TUNE_LEVEL, TUNE_LOCK

# A level comes with a clear, and is heard after it. Joining them in play would allocate.
_LINES_AND_LEVEL = TUNE_EXPLOSION + TUNE_LEVEL
_FEAT_AND_LEVEL = TUNE_FEAT + TUNE_LEVEL


def sound_news(sound: Sound, signal: int, value: int) -> None:
    """A landing's signals come in one step of the loop, and only the last one's tune is heard."""
    if signal == SCREEN_BLOCK_LOCKED:
        sound.effect(TUNE_HARD_DROP if value else TUNE_LOCK)
    elif signal == SCREEN_AWARDS:
        if value & (AWARD_TETRIS | AWARD_T_SPIN | AWARD_MINI_T_SPIN):
            sound.effect(_FEAT_AND_LEVEL if value & AWARD_LEVEL_UP else TUNE_FEAT)
        elif value & AWARD_LEVEL_UP:
            sound.effect(_LINES_AND_LEVEL)
