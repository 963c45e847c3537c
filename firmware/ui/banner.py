"""Announces T-spins, combos and the like, beside the field."""

from firmware.game.state import (
    AWARD_ALL_CLEAR,
    AWARD_BACK_TO_BACK,
    AWARD_COMBO,
    AWARD_LEVEL_UP,
    AWARD_MINI_T_SPIN,
    AWARD_T_SPIN,
    AWARD_TETRIS,
    State,
)
from firmware.ui.font import BOLD, SMALL, number_text
from firmware.ui.painter import Painter

_AWARD_NAMES = (
    (AWARD_BACK_TO_BACK, b"BACK-2-BACK"),
    (AWARD_T_SPIN, b"T-SPIN"),
    (AWARD_MINI_T_SPIN, b"MINI SPIN"),
    (AWARD_TETRIS, b"TETRIS"),
    (AWARD_COMBO, b"COMBO "),
    (AWARD_LEVEL_UP, b"LEVEL "),
    (AWARD_ALL_CLEAR, b"ALL CLEAR!"),
)


def paint_banner(
    painter: Painter, box: "tuple[int, int, int, int]", awards: int, state: State
) -> None:
    x, y, width, height = box
    painter.canvas.fill_rect(x, y, width, height, 0)
    count = 0
    for award, _ in _AWARD_NAMES:
        if awards & award:
            count += 1
    pitch = 6 if painter.upright and count > 2 else 8
    count = min(count, height // pitch)
    tall = min(count * pitch + 9, height)
    y += (height - tall) // 2
    painter.slab(x, y, width, tall)
    y += (tall - count * pitch + pitch - 4) // 2
    for award, name in _AWARD_NAMES:
        if count and awards & award:
            number = _number_for(award, state)
            font = BOLD if awards == AWARD_TETRIS or awards == AWARD_T_SPIN else SMALL
            left = x + (width - font.width(name) - font.width(number) - 1) // 2
            top = y - (font is BOLD)
            painter.text(font, number, painter.text(font, name, left, top, 0), top, 0)
            y += pitch
            count -= 1
    painter.panel.refresh()


def _number_for(award: int, state: State) -> "bytes | bytearray":
    if award == AWARD_COMBO:
        return number_text(state.clears_in_a_row - 1)
    return number_text(state.level) if award == AWARD_LEVEL_UP else b""
