"""What a screen asks of its `ui`. Only the type checker reads this."""

from typing import Any, Protocol

from firmware.gui.painter import Painter
from firmware.gui.sound import Sound

class Navigation(Protocol):
    name: str
    previous: str
    notice: bytes
    quiet_ms: int
    def show(self, name: str, argument: int = 0) -> None: ...
    def after(self, signal: int, delay_ms: int, period_ms: int = 0) -> None: ...
    def cancel(self, signal: int) -> None: ...
    def notify(self, notice: bytes) -> None: ...
    def draw(self) -> bool: ...
    @property
    def current(self) -> Any: ...

class Surroundings(Protocol):
    painter: Painter
    sound: Sound
    @property
    def navigator(self) -> Navigation: ...
