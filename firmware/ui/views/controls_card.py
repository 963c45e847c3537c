"""The controls, as pictures."""

from firmware.gui.font import SMALL
from firmware.gui.painter import Painter
from firmware.ui.art.keys import KEY_LEFT, KEY_RIGHT, KEY_ROTATE

# The buttons, the sign between them, how they are pressed, and what that does.
_CONTROLS = (
    ((KEY_LEFT, KEY_RIGHT), b"/", b"TAP", b"MOVE"),
    ((KEY_ROTATE,), b"", b"TAP", b"TURN"),
    ((KEY_LEFT, KEY_RIGHT), b"+", b"TAP", b"HARD DROP"),
    ((KEY_LEFT, KEY_RIGHT), b"+", b"KEEP DOWN", b"SOFT DROP"),
    ((KEY_ROTATE,), b"", b"1 SEC", b"PAUSE"),
    ((KEY_ROTATE,), b"", b"1/2 SEC", b"HOLD PIECE"),
)


def paint_controls(painter: Painter, with_hold: bool) -> None:
    painter.title(b"CONTROLS")
    controls = _CONTROLS if with_hold else _CONTROLS[:-1]
    pitch = (painter.height - 10) // len(controls)
    y = 15 if painter.upright else 12 if with_hold else 14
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
