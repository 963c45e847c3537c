"""The settings that are numbers. The other one, "rules", is the name of a rule set."""

# Each one's default, lowest and highest value.
SETTINGS = {
    "silent": (0, 0, 1),
    "speed": (1, 1, 5),
    "width": (10, 5, 16),
    "height": (20, 8, 30),
    "ghost": (1, 0, 1),
    "music": (1, 0, 1),
    "turns": (0, 0, 3),
    "brightness": (4, 1, 5),
    "first_level": (1, 1, 15),
    "strength": (2, 1, 5),  # of the computer, in a duel
    "seen_controls": (0, 0, 1),
    "chord": (0, 0, 3),  # the CHORD_NO_* bits of gesture_task.py
    "repeat_delay_ms": (0, 0, 1000),  # for these two, 0 leaves it to the config
    "repeat_ms": (0, 0, 500),
    "turn_back": (0, 0, 1),
    "has_held": (0, 0, 1),
    "tiles": (0, 0, 1),  # patterns or plain
}
