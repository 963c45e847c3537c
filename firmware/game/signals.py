"""The tasks of a game and the signals that pass between them. See docs/architecture.md."""

from micropython import const

# The ids of the first game's tasks. A second game is given four of its own.
TASK_SCREEN = const(0)
TASK_BLOCK = const(1)
TASK_BOARD = const(2)
TASK_STATE = const(3)
TASK_LINK = const(11)

# To the screen task, which starts, paces and ends a game.
TT_GAME_TIME_TICK = const(1)
TT_GAME_RESET = const(2)
TT_GAME_EXIT = const(3)

# To the screen task, as news to show.
SCREEN_BLOCK_LOCKED = const(4)  # value: 1 after a hard drop
SCREEN_LINES_CLEARED = const(5)
SCREEN_AWARDS = const(6)  # value: AWARD_* bits
SCREEN_GAME_PAUSED = const(7)
SCREEN_GARBAGE_ROSE = const(200)

# To the block task.
TT_GAME_BLOCK_SETUP = const(10)
TT_GAME_SPAWN_BLOCK = const(11)
TT_GAME_BLOCK_MOVE_LEFT = const(12)  # value: 1 for the repeats of a held button
TT_GAME_BLOCK_MOVE_RIGHT = const(13)
TT_GAME_BLOCK_ROTATE = const(14)
TT_GAME_BLOCK_ROTATE_CCW = const(15)
TT_GAME_BLOCK_UNDO_MOVE = const(16)
TT_GAME_BLOCK_UNDO_ROTATE = const(17)
TT_GAME_BLOCK_MOVE_DOWN = const(18)
TT_GAME_BLOCK_SOFT_DROP = const(19)
TT_GAME_BLOCK_HARD_DROP = const(20)
TT_GAME_BLOCK_HOLD = const(21)
TT_GAME_BLOCK_LOCK = const(22)
TT_GAME_BLOCK_RESUME = const(23)
TT_GAME_BLOCK_RESET = const(24)

# To the board task.
TT_GAME_BOARD_SETUP = const(30)
TT_GAME_BOARD_CHECK_LINES = const(31)
TT_GAME_BOARD_RESET = const(32)
GAME_ATTACK = const(33)  # value: rows of garbage. The link task takes it too, to pass it on

# To the state task.
TT_GAME_STATE_SETUP = const(40)
TT_GAME_STATE_LINES_CLEARED = const(41)  # value: how many
TT_GAME_STATE_NO_LINES = const(42)  # only when that ends a combo or scores a T-spin
TT_GAME_STATE_DROPPED = const(43)  # value: the points that the drop earned
TT_GAME_STATE_CHECK_GAME_OVER = const(44)
TT_GAME_STATE_TIME_UP = const(45)
TT_GAME_STATE_PAUSE = const(46)
TT_GAME_STATE_RESUME = const(47)
TT_GAME_STATE_RESET = const(48)
GAME_QUIT = const(49)
GAME_RESTORE = const(50)  # from the manager's snapshot
GAME_END = const(51)  # the rival has topped out
GAME_LEVEL_DUE = const(52)

# To the task that hosts a match.
RIVAL_TOPPED_OUT = const(201)
RIVAL_NEWS = const(202)  # something about the link has changed

# To the computer player, and to the link task.
PLAYER_PRESS = const(203)
LINK_BEAT = const(204)
LINK_HEARD = const(205)
