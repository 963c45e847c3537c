"""Finds out what a board is and which files it holds."""

from dataclasses import dataclass, field
from typing import Any

from firmware.boards.names import PROFILES
from host_sim.boards import BOARD_NAMES, BoardFacts, board_named
from host_sim.errors import InputError, ToolError
from tools.board.board_link import BoardLink, on_board_source

PORTS = {"rp2": "rp2", "pyboard": "stm32"}  # by sys.platform
UNIX_PLATFORMS = ("linux", "darwin")


@dataclass
class Survey:
    implementation: str = ""
    version: tuple[int, ...] = ()
    platform: str = ""
    machine: str = ""
    free: int = 0
    folders: set[str] = field(default_factory=set)
    sizes: dict[str, int] = field(default_factory=dict)
    checksums: dict[str, int] = field(default_factory=dict)
    contents: dict[str, bytes] = field(default_factory=dict)

    def take(self, report: list[Any]) -> None:
        kind, *items = report
        if kind == "board":
            self.implementation, version, self.platform, self.machine, self.free = items
            self.version = tuple(version)
        elif kind == "folder":
            self.folders.add(items[0])
        elif kind == "file":
            path, self.sizes[path], self.checksums[path] = items
        else:
            self.contents[items[0]] = self.contents.get(items[0], b"") + bytes.fromhex(items[1])

    def describe(self) -> str:
        return f"{self.machine}, MicroPython {'.'.join(map(str, self.version))}"

    def require_version(self, oldest: tuple[int, int]) -> None:
        if self.implementation != "micropython":
            raise ToolError(f"this board runs {self.implementation}; install MicroPython on it")
        if self.version < oldest:
            raise ToolError(
                f"{self.describe()} is too old; install {oldest[0]}.{oldest[1]} or later "
                "from micropython.org/download"
            )

    def profile(self, asked_for: str | None) -> BoardFacts:
        """The profile that was asked for, or the one that goes with the board's own name."""
        port = PORTS.get(self.platform)
        if port is None and self.platform not in UNIX_PLATFORMS:
            raise ToolError(f"{self.machine} is not an RP2040, RP2350 or STM32 board")
        named = [module for part, module in PROFILES if part in self.machine]
        if not (asked_for or named or port is None):
            raise InputError(
                f"there is no profile for {self.machine}; name the closest with --board "
                f"({', '.join(BOARD_NAMES)}), and give your pins with --config"
            )
        board = board_named(asked_for or (named or BOARD_NAMES)[0])
        if port and port != board.port:
            raise InputError(f"the profile {board.name} does not suit {self.machine}; drop --board")
        return board


def take_survey(link: BoardLink, *wanted: str) -> Survey:
    """Stop the game and look around. The contents of the `wanted` files come along."""
    survey = Survey()
    link.run(on_board_source("prepare"))
    link.run(f"{on_board_source('survey')}\nsurvey({wanted!r})", survey.take)
    if not survey.implementation:
        raise ToolError(f"{link.port} gave no answer; is MicroPython installed on the board?")
    survey.require_version((1, 22))
    return survey
