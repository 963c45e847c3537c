"""The buttons, in the order of BUTTON_NAMES in firmware/boards/names.py."""

from micropython import const

LEFT = const(0)
RIGHT = const(1)
ROTATE = const(2)
# These six are optional.
SOFT = const(3)
HARD = const(4)
HOLD = const(5)
CCW = const(6)
PAUSE_BUTTON = const(7)
BACK_BUTTON = const(8)
