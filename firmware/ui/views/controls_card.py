"""The controls, as pictures."""

from firmware.gui.font import SMALL
from firmware.gui.painter import Painter
from firmware.ui.art.keys import KEY_LEFT, KEY_RIGHT, KEY_ROTATE
from firmware.ui.gesture_task import CHORD_NO_HARD, CHORD_NO_SOFT

# The buttons, the sign between them, how they are pressed, and what that does.
_CONTROLS = (
    ((KEY_LEFT, KEY_RIGHT), b"/", b"TAP", b"MOVE"),
    ((KEY_ROTATE,), b"", b"TAP", b"TURN"),
    ((KEY_LEFT, KEY_RIGHT), b"+", b"TAP", b"HARD DROP"),
    ((KEY_LEFT, KEY_RIGHT), b"+", b"KEEP DOWN", b"SOFT DROP"),
    ((KEY_ROTATE,), b"", b"1/2 SEC", b"HOLD PIECE"),
    ((KEY_ROTATE,), b"", b"1 SEC", b"PAUSE"),
)


def paint_controls(painter: Painter, with_hold: bool, chord: int = 0) -> None:
    """`chord` is the setting of that name."""
    painter.title(b"CONTROLS")
    left_out = (0, 0, chord & CHORD_NO_HARD, chord & CHORD_NO_SOFT, not with_hold, 0)
    controls = [row for row, out in zip(_CONTROLS, left_out) if not out]
    pitch = (painter.height - 10) // len(controls)
    y = 15 if painter.upright else 12 if len(controls) > 5 else 14
    for keys, sign, how, action in controls:
        painter.bitmap(keys[0], 0, y)
        painter.text(SMALL, sign, 10, y + 1)
        painter.bitmap(keys[-1], 14 if sign else 0, y)
        painter.text(SMALL, how, 26, y + 1)
        if painter.upright:
            painter.text(SMALL, action, 0, y + 9)
        else:
            painter.text(SMALL, b">", 74, y + 1)
            painter.text(SMALL, action, 82, y + 1)
        y += pitch
