"""A board that is ready for a program: its devices, a kernel, timers and the loop."""

from micropython import const

from firmware.gui.gui import Gui
from firmware.gui.painter import Painter
from firmware.gui.signals import TASK_SCREEN
from firmware.gui.sound import Sound
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers
from firmware.system.button_source import ButtonSource
from firmware.system.hardware import Hardware
from firmware.system.heap import Heap, collect_often, plug_gaps
from firmware.system.loop import Loop

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from firmware.gui.screen import Screen
    from firmware.gui.surroundings import Surroundings

_TIMERS = const(24)
_DARK_NAP_MS = const(20)
_WRITES_AT_ONCE = const(4)  # each takes about 1 ms


class Kit:
    def __init__(self, hardware: Hardware, painter: Painter) -> None:
        self.hardware = hardware
        self.painter = painter
        self.oled = hardware.oled
        self.buttons = hardware.buttons
        self.kernel = Kernel()
        self.timers = Timers(self.kernel, _TIMERS)
        self.loop = Loop(self.kernel, self.timers)
        self._button_source: ButtonSource | None = None
        self.loop.jobs += [self._send_picture, _prepare_heap]

    def send_buttons_to(self, task: int) -> None:
        """That task gets BUTTON_PRESSED and BUTTON_RELEASED, as do any that were named before."""
        if not self._button_source:
            self._button_source = ButtonSource(self.kernel, self.buttons, task)
            self.loop.sources.append(self._button_source)
            self.loop.wakers = self.buttons.edges
        elif task not in self._button_source.tasks:
            self._button_source.tasks.append(task)

    def add_screens(self, **screens: "Callable[[Any, int], Screen]") -> Gui:
        """Give each class of screen a name. Then `navigator.show` the first."""
        sound = Sound(self.timers, self.hardware.buzzer, {"silent": 0})
        gui = Gui(self.kernel, self.timers, self.painter, sound)
        gui.screens = screens
        self.use(gui)
        return gui

    def use(self, gui: "Surroundings") -> None:
        """Its navigator gets the buttons, and draws."""
        self.send_buttons_to(TASK_SCREEN)
        self.loop.draw = gui.navigator.draw

    def run(self) -> None:
        self.loop.run()

    def rescue(self) -> None:
        """Called after a crash, for a program to save what it can."""

    def _send_picture(self) -> bool:
        """A job of the loop: a few writes to the panel, fewer if a press is waiting."""
        self.loop.nap_ms = 1 if self.oled.powered else _DARK_NAP_MS
        for _ in range(_WRITES_AT_ONCE):
            if not self.oled.work():
                return False
            if self.loop.wakers:
                break
        return True


def _prepare_heap() -> bool:
    """A job of the loop, because no deep call may hold any of the heap meanwhile."""
    if Heap.has_gaps:
        collect_often(False)  # the loading is over
        try:
            plug_gaps()
        except MemoryError:
            pass
    return False
