"""The signals of screens, gestures and sound."""

from micropython import const

TASK_SOUND = const(4)

# To the screen task.
SCREEN_ENTRY = const(60)
BUTTON_PRESSED = const(61)  # value: the button
BUTTON_RELEASED = const(62)
SCREEN_FRAME = const(63)  # the next step of an animation or a countdown
SCREEN_TIMEOUT = const(64)
SCREEN_NO_INPUT = const(65)
SCREEN_NOTICE_END = const(66)
SCREEN_BANNER_END = const(67)
SCREEN_CLOCK = const(68)
SCREEN_DEMO_STEP = const(69)
GESTURE_REPEAT = const(70)
GESTURE_SOFT_DROP = const(71)
GESTURE_LONG_ROTATE = const(72)

# To the sound task.
SOUND_EFFECT_NOTE = const(80)
SOUND_MUSIC_NOTE = const(81)
