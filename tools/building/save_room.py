"""The files that the game itself writes on a board, and the flash that they need."""

from host_sim.hardware.boards import BoardFacts

LARGEST_SAVE = 3072
LARGEST_CRASH_LOG = 512
LOG_BYTES = 6144
KEPT_FILES = ("save_a.bin", "save_b.bin", "save_log.bin", "crash.txt")


def room_for_saves(board: BoardFacts) -> list[int]:
    """The sizes of the files to keep room for, the crash log included.

    Those of KEPT_FILES that a board holds already lie within this room.
    """
    saves = [LOG_BYTES] if "STM32F4" in board.machine else [LARGEST_SAVE, LARGEST_SAVE]
    return [*saves, LARGEST_CRASH_LOG]
