"""The state machine of a game."""

from micropython import const

OFF = const(0)
START = const(1)  # READY is showing
SPAWN = const(2)  # a piece is entering the field
MOVING = const(3)  # the player steers it
SHIFTING = const(4)  # gravity is pulling it down
ATTACHING = const(5)  # it is locking, and full lines are clearing
PAUSE = const(6)
GAME_OVER = const(7)

# For each phase, those that may follow it. OFF may follow any, since a game can be quit.
NEXT_PHASES = (
    (START, PAUSE),  # OFF: a new game, or a saved one
    (SPAWN, PAUSE, GAME_OVER),  # START
    (MOVING, GAME_OVER),  # SPAWN
    (SHIFTING, ATTACHING, SPAWN, PAUSE, GAME_OVER),  # MOVING
    (MOVING, ATTACHING),  # SHIFTING
    (SPAWN, PAUSE, GAME_OVER),  # ATTACHING
    (MOVING, SPAWN, ATTACHING, GAME_OVER),  # PAUSE
    (),  # GAME_OVER
)


def status_of(phase: int) -> str:
    if phase == OFF:
        return "GAME_OFF"
    return "GAME_OVER" if phase == GAME_OVER else "GAME_ON"
