"""The screen task: hands each signal to the screen that is showing, and changes screens."""

import gc
from time import ticks_diff, ticks_ms, ticks_us

from micropython import const

from firmware.game.manager import Manager
from firmware.game.signals import TASK_SCREEN
from firmware.kernel.kernel import Kernel
from firmware.kernel.modules import collect_often, forget_modules, plug_gaps
from firmware.kernel.timers import Timers
from firmware.parts import HAS_DEMO
from firmware.ui.painter import Painter
from firmware.ui.saves import Saves
from firmware.ui.screen import Screen
from firmware.ui.signals import (
    BUTTON_PRESSED,
    BUTTON_RELEASED,
    SCREEN_ENTRY,
    SCREEN_NO_INPUT,
    SCREEN_NOTICE_END,
)
from firmware.ui.sound import Sound

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.ui.ports import Devices

_STANDBY_AFTER_MS = const(60_000)
_NOTICE_MS = const(1500)


class ScreenTask:
    """Screens know it as `ui`, and reach all else through it."""

    def __init__(
        self,
        kernel: Kernel,
        timers: Timers,
        manager: Manager,
        devices: "Devices",
        saves: Saves,
        painter: Painter,
        resident: "list[str]",
    ) -> None:
        """The `resident` modules stay loaded. Others are forgotten between screens."""
        self.kernel = kernel
        self.timers = timers
        self.manager = manager
        self.devices = devices
        self.saves = saves
        self.painter = painter
        self.sound = Sound(timers, devices.buzzer, saves.settings)
        self._resident = resident
        self.name = self.previous = ""
        self.current = Screen(self, 0)
        self.not_saved = False
        self.score_at_risk = False  # a person's game is in neither the charts nor the saves
        self.fixed_seed: int | None = None
        self.last_game = (0, 0, 0, 0, 0)  # result, rank, score, level, lines
        self.quiet_ms = 0  # between the last press and the one before it
        self._pressed_at = ticks_ms()
        self._entropy = 0

    def handle(self, signal: int, value: int) -> None:
        if signal == BUTTON_PRESSED:
            self._press(value)
        elif signal == BUTTON_RELEASED:
            self.current.release(value)
        elif signal == SCREEN_ENTRY:
            self._enter(value)
        elif signal == SCREEN_NO_INPUT:
            self.show("standby")
        elif signal == SCREEN_NOTICE_END:
            self.not_saved = False
            self.current.dirty = True
        else:
            self.current.handle(signal, value)

    def show(self, name: str, argument: int = 0) -> None:
        """Change screen. No timer and no queued press of the old one reaches the new one."""
        self.previous = self.name
        self.name = name
        self.current.leave()
        self.timers.remove_all(TASK_SCREEN)
        self.current = Screen(self, 0)
        self.kernel.post(TASK_SCREEN, SCREEN_ENTRY, argument)

    def tidy_heap(self, for_play: bool = False) -> None:
        """Free what screens have imported. Play leaves no garbage, and is never stopped for it."""
        forget_modules(self._resident)
        gc.collect()
        collect_often(not for_play)
        if for_play:
            plug_gaps()

    def after(self, signal: int, delay_ms: int, period_ms: int = 0) -> None:
        """Set a timer of the screen that is showing."""
        self.timers.set(TASK_SCREEN, signal, delay_ms, period_ms)

    def cancel(self, signal: int) -> None:
        self.timers.remove(TASK_SCREEN, signal)

    def save(self) -> None:
        """Write the saves. If that fails, the next menu says so."""
        self.devices.buzzer.tone(0)  # or a note would drone on while the flash is busy
        self.not_saved = not self.saves.write()

    def apply_view(self) -> None:
        self.painter.set_view(self.saves.settings["turns"], self.saves.settings["brightness"])

    def new_seed(self) -> int:
        self._stir()
        return self._entropy if self.fixed_seed is None else self.fixed_seed

    def _stir(self) -> None:
        self._entropy = (self._entropy & 0xFFFFF) << 9 ^ ticks_us()  # type: ignore[operator]

    def _enter(self, argument: int) -> None:
        self.tidy_heap()
        module = "demo" if HAS_DEMO and self.name == "standby" else self.name
        screen = __import__("firmware.ui.screens." + module, None, None, ("SCREEN",)).SCREEN
        self.current = screen(self, argument)
        self.current.dirty = True
        if self.current.may_sleep:
            self.after(SCREEN_NO_INPUT, _STANDBY_AFTER_MS)
        self.current.enter()
        if self.not_saved and self.current.may_sleep:
            self.after(SCREEN_NOTICE_END, _NOTICE_MS)

    def _press(self, button: int) -> None:
        self.quiet_ms = abs(ticks_diff(ticks_ms(), self._pressed_at))
        self._pressed_at = ticks_ms()
        self._stir()
        if self.current.may_sleep:
            self.after(SCREEN_NO_INPUT, _STANDBY_AFTER_MS)
            self.painter.panel.check()
            self.sound.click()
        self.current.press(button)
