"""Finds out what a board is and which files it holds."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from host_sim.errors import ToolError
from host_sim.hardware.boards import BoardFacts
from tools.board.board_link import BoardLink, on_board_source
from tools.board.identify import identify, with_filesystem

PATHS_AT_ONCE = 40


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
    cluster: int = 0
    is_damaged: bool = False
    room: int = 0  # the whole filesystem
    unnamed: set[str] = field(default_factory=set)  # FOLDER/? stands for names that are not UTF-8

    def take(self, report: list[Any]) -> None:
        kind, *items = report
        if kind == "board":
            self.implementation, version, self.platform, self.machine, self.free = items[:5]
            self.cluster, self.room = (*items[5:], 0, 0)[:2]
            self.version = tuple(version)
        elif kind == "folder":
            self.folders.add(items[0])
        elif kind == "file":
            path, self.sizes[path], self.checksums[path] = items
        elif kind == "unnamed":
            self.unnamed.add(f"{items[0]}/?")
        elif kind == "damaged":
            self.is_damaged = True
        elif kind == "data":
            self.contents[items[0]] = self.contents.get(items[0], b"") + bytes.fromhex(items[1])

    def look_at(self, link: BoardLink, paths: Iterable[str]) -> None:
        """Add these paths, with checksums. FAT finds them whatever their letter case."""
        unknown = sorted(
            path for path in paths if self.checksums.get(path) is None and path not in self.folders
        )
        for start in range(0, len(unknown), PATHS_AT_ONCE):
            link.ask(f"quietly(look_at, {unknown[start : start + PATHS_AT_ONCE]!r})", self.take)

    def look_into(self, link: BoardLink, folder: str) -> None:
        """Add all that a folder of someone else's holds."""
        link.ask(f"quietly(list_folder, {folder!r})", self.take)

    def read(self, link: BoardLink, path: str) -> bytes:
        """A whole file, or as much of a damaged one as can be read."""
        self.contents[path] = b""
        link.ask(f"quietly(send_file, {path!r}, {self.sizes[path]})", self.take)
        if self.checksums[path] not in (None, zlib.crc32(self.contents[path])):
            raise ToolError(f"{path} could not be read from the board; run this again")
        return self.contents[path]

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
        board = identify(self.platform, self.machine, asked_for)
        return with_filesystem(board, self.room, self.cluster)


def take_survey(link: BoardLink, *wanted: str, is_quick: bool = False) -> Survey:
    """Stop what runs and look around. The contents of the `wanted` files come along.

    A quick one does not look into firmware/.
    """
    survey = Survey()
    with link:
        link.start_afresh()
        call = f"quietly(survey, {wanted!r}, {is_quick})"
        link.ask(f"{on_board_source('survey')}\n{call}", survey.take)
    if not survey.implementation:
        raise ToolError(f"{link.port} gave no answer; is MicroPython installed on the board?")
    survey.require_version((1, 22))
    return survey
