"""Tells which board is attached, and what it has that others of its name may lack."""

from copy import copy

from host_sim.errors import InputError, ToolError
from host_sim.hardware.boards import BOARDS, BoardFacts, board_called, board_named

PORTS = {"rp2": "rp2", "pyboard": "stm32", "esp32": "esp32"}  # by sys.platform
UNIX_PLATFORMS = ("linux", "darwin")
_MIB = 1024 * 1024
_MOST_FLASH = 32 * _MIB  # a larger filesystem is an SD card, or the PC's


def identify(platform: str, machine: str, asked_for: str | None) -> BoardFacts:
    """The board that was asked for, or the one that goes with this name."""
    port, known = PORTS.get(platform), board_called(machine)
    if platform in UNIX_PLATFORMS:
        return board_named(asked_for) if asked_for else known or BOARDS[0]
    if port is None or (port == "esp32" and known is None):
        raise ToolError(
            f"{machine} is not an RP2040, RP2350, STM32, ESP32, ESP32-C3 or ESP32-S3 board"
        )
    board = board_named(asked_for) if asked_for else known
    if board is None:
        names = ", ".join(each.name for each in BOARDS if each.port == port)
        raise InputError(
            f"there is no profile for {machine}; name the closest with --board ({names}), "
            "and give your pins with --config"
        )
    if port != board.port or (port == "esp32" and board is not known):
        raise InputError(f"the profile {board.name} does not suit {machine}; drop --board")
    return board


def with_filesystem(board: BoardFacts, size: int, cluster: int) -> BoardFacts:
    """The same board, with the filesystem that it was found to have."""
    if not 0 < size <= _MOST_FLASH:
        return board
    found = copy(board)
    found.room, found.cluster = size, cluster
    if board.name == "blackpill" and size > _MIB:
        pins = ["PA4", "PA5", "PA6", "PA7"]
        if size <= 4 * _MIB:  # it may be a V2.0, which has its MISO there
            pins.append("PB4")
        found.reserved = board.reserved | dict.fromkeys(pins, "the flash chip")
    return found
