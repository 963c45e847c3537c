"""The optional parts. `tetris build` switches them off, in this order, until the rest fits."""

from micropython import const

HAS_OLD_NAMES = const(True)  # see compat/. A linked build has them only if something may use them
HAS_VERSUS = const(True)
HAS_DUEL = const(True)  # and what versus shares with it
HAS_GARBAGE = const(True)  # dig, and what duel and versus need
HAS_EXTRAS = const(True)  # hints, warnings, the back button, landing sounds, Game Over's figures
HAS_INITIALS = const(True)
HAS_MODE = const(True)
HAS_DEMO = const(True)
HAS_HELP = const(True)
HAS_MUSIC = const(True)
HAS_BANNERS = const(True)
HAS_BUTTONS = const(True)  # the screen that adjusts them, and not the controls themselves
