"""All that the rules and the screens say to each other."""

TASK_RULES = 1

# To the rules.
GAME_START = 100  # value: the level
GAME_STEP = 101
SHIP_STEER = 102  # value: -1 for left, 1 for right, 0 for neither
SHIP_FIRE = 103

# To the screen task.
GAME_MOVED = 110
SHOT_FIRED = 111
ROCK_BURST = 112
LIFE_LOST = 113
GAME_OVER = 114
