"""The tasks and signals of Tetris on screen, beyond those of every program and of the game."""

from micropython import const

TASK_GESTURES = const(8)
TASK_SAVES = const(9)
TASK_MATCH = const(10)
# The computer's game in a duel.
TASK_RIVAL = const(12)
TASK_RIVAL_BLOCK = const(13)
TASK_RIVAL_BOARD = const(14)
TASK_RIVAL_STATE = const(15)

# With SCREEN_ENTRY, Game and Charts get a place in RULE_SETS, or one of these.
CHOSEN_RULES = const(-1)
PAUSED_GAME = const(-2)  # the one that the manager holds

# To the screen task.
SCREEN_BANNER_END = const(67)
SCREEN_CLOCK = const(68)
SCREEN_DEMO_STEP = const(69)

# To the gesture task, beside BUTTON_PRESSED and BUTTON_RELEASED.
GESTURE_REPEAT = const(70)
GESTURE_SOFT_DROP = const(71)
GESTURE_LONG_ROTATE = const(72)

# To the saves task.
SAVES_WRITE = const(90)
SAVES_QUIET = const(91)  # nothing has been pressed for a while

# To the match task.
MATCH_HANG_UP = const(210)
