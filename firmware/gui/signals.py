"""The tasks and signals of screens and sound. A program's own signals are 100 to 199."""

from micropython import const

TASK_SCREEN = const(0)
TASK_SOUND = const(4)

# To the screen task.
SCREEN_ENTRY = const(60)  # value: the screen's argument
BUTTON_PRESSED = const(61)  # value: the button
BUTTON_RELEASED = const(62)
SCREEN_FRAME = const(63)  # the next step of an animation or a countdown
SCREEN_TIMEOUT = const(64)
SCREEN_NO_INPUT = const(65)
SCREEN_NOTICE_END = const(66)

# To the sound task.
SOUND_EFFECT_NOTE = const(80)
SOUND_MUSIC_NOTE = const(81)
