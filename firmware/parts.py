"""The optional parts. `tetris build` switches them off, in this order, until the rest fits."""

from micropython import const

HAS_FAST_PATHS = const(True)  # which spend heap and flash to save time
HAS_VERSUS = const(True)
HAS_DUEL = const(True)  # and what versus shares with it
HAS_GARBAGE = const(True)  # dig, and what duel and versus need
HAS_RELEASED_MENUS = const(True)  # only the simulator uses them
HAS_BACK_BUTTON = const(True)
HAS_PLAIN_TILES = const(True)
HAS_HOLD_HINT = const(True)
HAS_PLAY_SOUNDS = const(True)
HAS_FIGURES = const(True)
HAS_INITIALS = const(True)
HAS_MODE = const(True)
HAS_DEMO = const(True)
HAS_HELP = const(True)
HAS_MUSIC = const(True)
HAS_ARMED_SIGN = const(True)
