"""The screen task: hands each signal to the screen that is showing, and changes screens."""

from time import ticks_diff, ticks_ms

from micropython import const

from firmware.gui.button_ids import BACK_BUTTON
from firmware.gui.screen import Screen
from firmware.gui.signals import (
    BUTTON_PRESSED,
    BUTTON_RELEASED,
    SCREEN_ENTRY,
    SCREEN_NO_INPUT,
    SCREEN_NOTICE_END,
    TASK_SCREEN,
)
from firmware.kernel.kernel import Kernel
from firmware.kernel.timers import Timers

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_IDLE_MS = const(60_000)
_NOTICE_MS = const(1500)


class Navigator:
    current: Screen  # its owner sets a blank one first

    def __init__(
        self,
        kernel: Kernel,
        timers: Timers,
        make_screen: "Callable[[str, int], Screen]",
        on_press: "Callable[[], None]",
    ) -> None:
        """`make_screen` gets a name and an argument. The name "" asks for a blank screen.

        `on_press` is called before a menu hears of a press.
        """
        self._kernel = kernel
        self._timers = timers
        self._make_screen = make_screen
        self._on_press = on_press
        self.name = self.previous = ""
        self.idle_screen = ""  # if set, where a menu leads after a minute without input
        self.notice = b""
        self.quiet_ms = 0  # between the last press and the one before it
        self._pressed_at = ticks_ms()

    def handle(self, signal: int, value: int) -> None:
        if signal == BUTTON_PRESSED:
            self._press(value)
        elif signal == BUTTON_RELEASED:
            self.current.release(value)
        elif signal == SCREEN_ENTRY:
            self._enter(value)
        elif signal == SCREEN_NO_INPUT:
            self.show(self.idle_screen)
        elif signal == SCREEN_NOTICE_END:
            self.notify(b"")
        else:
            self.current.handle(signal, value)

    def show(self, name: str, argument: int = 0) -> None:
        """Change screen. No timer and no queued press of the old one reaches the new one."""
        self.previous = self.name
        self.name = name
        self.current.leave()
        self._timers.remove_all(TASK_SCREEN)
        self.current = self._make_screen("", 0)
        self._kernel.post(TASK_SCREEN, SCREEN_ENTRY, argument)

    def after(self, signal: int, delay_ms: int, period_ms: int = 0) -> None:
        """Set a timer of the screen that is showing."""
        self._timers.set(TASK_SCREEN, signal, delay_ms, period_ms)

    def cancel(self, signal: int) -> None:
        self._timers.remove(TASK_SCREEN, signal)

    def notify(self, notice: bytes) -> None:
        """Put a few words over this menu or the next for a moment. b"" takes them back."""
        changed = notice != self.notice
        self.notice = notice
        if self.current.may_sleep:
            self.current.dirty |= changed
            if notice:
                self.after(SCREEN_NOTICE_END, _NOTICE_MS)

    def draw(self) -> bool:
        return self.current.draw()

    def _enter(self, argument: int) -> None:
        self.current = self._make_screen(self.name, argument)
        self.current.dirty = True
        self._stay_awake()
        self.current.enter()
        self.notify(self.notice)

    def _press(self, button: int) -> None:
        now = ticks_ms()
        self.quiet_ms = abs(ticks_diff(now, self._pressed_at))
        self._pressed_at = now
        if self.current.may_sleep:
            self._stay_awake()
            self._on_press()
        if button == BACK_BUTTON:
            self.current.back()
        else:
            self.current.press(button)

    def _stay_awake(self) -> None:
        if self.current.may_sleep and self.idle_screen:
            self.after(SCREEN_NO_INPUT, _IDLE_MS)
