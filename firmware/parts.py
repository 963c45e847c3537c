"""The optional parts. `tetris build` switches them off, in this order, until the rest fits."""

from micropython import const

HAS_DEMO = const(True)
HAS_HELP = const(True)
HAS_MUSIC = const(True)
