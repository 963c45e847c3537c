"""Joins a navigator, a painter and the sound: all that a screen needs."""

from micropython import const

from firmware.gui.navigator import Navigator
from firmware.gui.painter import Painter
from firmware.gui.screen import Screen
from firmware.gui.signals import TASK_SCREEN, TASK_SOUND
from firmware.gui.sound import Sound
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_SCREEN_PRIORITY = const(1)
_SOUND_PRIORITY = const(0)


class Gui:
    """Adds the screen and sound tasks to the kernel. Each screen gets it as `ui`."""

    def __init__(self, kernel: Kernel, timers: Timers, painter: Painter, sound: Sound) -> None:
        self.painter = painter
        self.sound = sound
        self.screens: dict[str, Callable[[Any, int], Screen]] = {}  # their classes, by name
        self.program: Any = None  # if set, each screen gets it as `self.program`
        self.navigator = Navigator(kernel, timers, self.make_screen, self.on_press)
        self.navigator.current = Screen(self, 0)
        kernel.add_task(TASK_SCREEN, _SCREEN_PRIORITY, self.navigator.handle)
        kernel.add_task(TASK_SOUND, _SOUND_PRIORITY, sound.handle)

    def screen_named(self, name: str) -> "Callable[[Any, int], Screen]":
        if name not in self.screens:
            raise ValueError("no screen is called %s" % name)
        return self.screens[name]

    def on_press(self) -> None:
        """Called before a menu hears of it."""
        self.painter.panel.check()
        self.sound.click()

    def make_screen(self, name: str, argument: int) -> Screen:
        screen = (self.screen_named(name) if name else Screen)(self, argument)
        if self.program is not None:
            screen.program = self.program
        return screen
