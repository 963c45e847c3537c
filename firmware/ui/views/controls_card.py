"""The controls, as pictures."""

from firmware.gui.font import SMALL
from firmware.gui.painter import Painter
from firmware.ui.art.keys import KEY_LEFT, KEY_RIGHT, KEY_ROTATE
from firmware.ui.gesture_task import CHORD_NO_HARD, CHORD_NO_SOFT


def paint_controls(painter: Painter, with_hold: bool, chord: int = 0) -> None:
    """`chord` is the setting of that name."""
    painter.title(b"CONTROLS")
    # The sign between left and right, or none for rotate; how they are pressed; what that does.
    controls = [(b"/", b"TAP", b"MOVE"), (b"", b"TAP", b"TURN")]
    if not chord & CHORD_NO_HARD:
        controls.append((b"+", b"TAP", b"HARD DROP"))
    if not chord & CHORD_NO_SOFT:
        controls.append((b"+", b"KEEP DOWN", b"SOFT DROP"))
    if with_hold:
        controls.append((b"", b"1/2 SEC", b"HOLD PIECE"))
    controls.append((b"", b"1 SEC", b"PAUSE"))
    pitch = (painter.height - 10) // len(controls)
    y = 15 if painter.upright else 12 if len(controls) > 5 else 14
    for sign, how, action in controls:
        painter.bitmap(KEY_LEFT if sign else KEY_ROTATE, 0, y)
        if sign:
            painter.text(SMALL, sign, 10, y + 1)
            painter.bitmap(KEY_RIGHT, 14, y)
        painter.text(SMALL, how, 26, y + 1)
        if painter.upright:
            painter.text(SMALL, action, 0, y + 9)
        else:
            painter.text(SMALL, b">", 74, y + 1)
            painter.text(SMALL, action, 82, y + 1)
        y += pitch
