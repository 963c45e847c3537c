"""What Tetris's screens ask of the system. Only the type checker reads this."""

from collections.abc import Callable
from typing import Protocol

from firmware.gui.surroundings import Surroundings
from firmware.kernel.source import Source

class Heap(Protocol):
    def tidy(self, for_play: bool = False, may_forget: bool = True) -> None: ...
    def need(self, kib: int) -> None: ...
    def make_room(self) -> None: ...

class Loop(Protocol):
    sources: list[Source]
    jobs: list[Callable[[], bool]]

class KeepersSurroundings(Surroundings, Protocol):
    def make_room(self) -> None: ...
