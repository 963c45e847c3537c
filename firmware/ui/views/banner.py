"""Announces T-spins, combos and the like, beside the field."""

from firmware.game.state import AWARD_COMBO, AWARD_LEVEL_UP, AWARD_T_SPIN, AWARD_TETRIS, State
from firmware.gui.font import BOLD, SMALL, number_text
from firmware.gui.painter import Painter

# In the order of the AWARD_* bits.
_AWARD_NAMES = (
    b"BACK-2-BACK", b"T-SPIN", b"MINI SPIN", b"TETRIS", b"COMBO ", b"LEVEL ", b"ALL CLEAR!"
)  # fmt: skip


def paint_banner(
    painter: Painter, box: "tuple[int, int, int, int]", awards: int, state: State
) -> None:
    x, y, width, height = box
    painter.canvas.fill_rect(x, y, width, height, 0)
    count = 0
    for bit in range(len(_AWARD_NAMES)):
        count += awards >> bit & 1
    pitch = 6 if count > 2 else 8
    count = min(count, height // pitch)
    tall = min(count * pitch + 9, height)
    y += (height - tall) // 2
    painter.slab(x, y, width, tall)
    y += (tall - count * pitch + pitch - 4) // 2
    for bit in range(len(_AWARD_NAMES)):
        if count and awards >> bit & 1:
            name, number = _AWARD_NAMES[bit], _number_for(1 << bit, state)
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
