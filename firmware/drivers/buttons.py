"""Debounced buttons that act on their first edge."""

from collections import deque
from time import ticks_ms

from machine import Pin
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

# A contact has to stay open this long to count as let go. Anything shorter is bounce.
_BOUNCE_MS = const(10)
# Times keep 24 bits, so that a whole edge fits into one small integer.
_TIME_MASK = const(0xFFFFFF)


class Buttons:
    """Numbers the buttons by their place in `pins`, where None is a button that is not wired.

    An interrupt notes each edge with its time, so a tap is kept however long a handler takes.
    `poll` then reports presses and releases, in order. A button that is already down at
    the start reports nothing until it has been let go.
    """

    def __init__(self, pins: "list[Pin | None]", active_high: bool) -> None:
        self._pins = pins
        self._open_level = 0 if active_high else 1
        self.edges: deque[int] = deque((), 64)
        self.down = 0  # one bit for each button, as are the next two
        self.opening = 0
        self.polled = 0  # `poll` reads these pins, whether or not they have an interrupt
        self._watched: list[Pin] = []
        self._pressed_at = [0] * len(pins)
        self._opened_at = [0] * len(pins)
        for button, pin in enumerate(pins):
            if pin is not None:
                self.down |= self.is_closed(button) << button
                self._watch(button, pin)

    def is_closed(self, button: int) -> bool:
        """The contact as it is now, bounce and all."""
        pin = self._pins[button]
        return pin is not None and pin.value() != self._open_level

    def held_ms(self, button: int) -> int:
        """How long its latest press lasted, or has lasted so far."""
        until = ticks_ms() if self._is_down(button) else self._opened_at[button]
        return until - self._pressed_at[button] & _TIME_MASK  # type: ignore[operator]

    def overlap_ms(self, first: int, second: int) -> int:
        """How long both were down together, or have been so far."""
        return min(self.held_ms(first) - self._gap_ms(first, second), self.held_ms(second))

    def pressed_together(self, first: int, second: int, within_ms: int) -> bool:
        """Whether `second` closely followed `first`, and `first` had not been let go."""
        gap = self._gap_ms(first, second)
        return gap <= within_ms and (
            gap <= _BOUNCE_MS or self._is_down(first) or self.held_ms(first) > gap
        )

    def poll(self, report: "Callable[[int, bool], None]") -> None:
        """Call `report(button, pressed)` for all that has happened since the last poll."""
        while self.edges:
            edge = self.edges.popleft()
            self._take(edge >> 1 & 15, edge & 1, edge >> 5, report)
        if self.opening or self.polled:
            self._look_again(report)

    def catch_up(self) -> None:
        """Call it when interrupts have been held up, as they are while flash is written.

        A whole tap in that time has left one edge, with the contact open again.
        """
        closed = self.down
        for _ in range(len(self.edges)):
            edge = self.edges.popleft()
            bit = 1 << (edge >> 1 & 15)
            if not (edge & 1 or closed & bit):
                self.edges.append(edge | 1)
            closed |= bit
            self.edges.append(edge)

    def close(self) -> None:
        for pin in self._watched:
            pin.irq(handler=None)

    def _is_down(self, button: int) -> bool:
        return (self.down & ~self.opening) >> button & 1 == 1

    def _gap_ms(self, first: int, second: int) -> int:
        return self._pressed_at[second] - self._pressed_at[first] & _TIME_MASK

    def _watch(self, button: int, pin: Pin) -> None:
        note = self.edges.append
        code = button << 1 | self._open_level

        # A hard interrupt must not allocate. With no branch, it cannot swallow a Ctrl-C either.
        def on_edge(pin: Pin) -> None:
            note((ticks_ms() & _TIME_MASK) << 5 | code ^ pin.value())  # type: ignore[operator]

        try:
            pin.irq(handler=on_edge, trigger=Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)
            self._watched.append(pin)
        except OSError:  # STM32 pins with the same number share one interrupt line
            self.polled |= 1 << button

    def _take(
        self, button: int, closed: int, at: int, report: "Callable[[int, bool], None]"
    ) -> None:
        if self.opening >> button & 1:
            self._release_if_quiet(button, at, report)
        if closed:
            self.opening &= ~(1 << button)
            if not self.down >> button & 1:
                self.down |= 1 << button
                self._pressed_at[button] = at
                report(button, True)
        elif self._is_down(button):
            self.opening |= 1 << button
            self._opened_at[button] = at

    def _look_again(self, report: "Callable[[int, bool], None]") -> None:
        now = ticks_ms() & _TIME_MASK  # type: ignore[operator]
        for button in range(len(self._pins)):
            if (self.opening | self.polled) >> button & 1 and not self.edges:
                self._take(button, self.is_closed(button), now, report)

    def _release_if_quiet(
        self, button: int, now: int, report: "Callable[[int, bool], None]"
    ) -> None:
        if now - self._opened_at[button] & _TIME_MASK >= _BOUNCE_MS:
            self.opening &= ~(1 << button)
            self.down &= ~(1 << button)
            report(button, False)
