"""Virtual time. It passes only when the firmware sleeps, uses the bus, or waits in a busy loop."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Handler = Callable[[Any], object]

# What a director may yield, besides milliseconds to wait.
UNTIL_IDLE = -1  # until the firmware has nothing left to do
REBOOT = -2

NEVER = 1 << 60
_FREE_SPINS = 1000  # far more than code that sleeps ever makes in between
_SPIN_US = 20  # about one pass of a short loop on an RP2040
_MOST_PENDING = 8  # the depth of MicroPython's queue of soft interrupts


class Halt(BaseException):
    """Unwinds the firmware: the director has ended, or has failed."""


class PowerCut(BaseException):
    """Unwinds the firmware, for it to be booted again."""


class Alarm:
    """Calls `handler(argument)` at `due_us`, and then every `period_us` unless that is 0."""

    def __init__(self, due_us: int, period_us: int, handler: "Handler", argument: object) -> None:
        self.due_us = due_us
        self.period_us = period_us
        self.handler = handler
        self.argument = argument


class Clock:
    """The firmware's loop never returns, so the clock hands control to a *director*.

    That is a generator which presses buttons, looks at the panel, and yields how long to wait.
    It needs no threads, so scripts, tests and windows work the same on both interpreters.
    """

    def __init__(self) -> None:
        self.frozen = False
        self.idle = False
        self.director: Iterator[int] | None = None
        self.director_error: Exception | None = None
        self.patience_us = NEVER  # the longest that UNTIL_IDLE waits
        # If set, time passes in there, until `due_us()`, and not under the director.
        self.give_way: Callable[[], object] | None = None
        self.on_handler_error: Callable[[Exception], None] | None = None
        self.held = False  # code runs that is outside time: a director, or a hard handler
        self.spin_us = _SPIN_US  # a slow front end raises it, to keep up with real time
        self._keeps_wait = False
        self.power_on()

    def power_on(self) -> None:
        if self._keeps_wait:
            self._wake_us: int = self._wake_us - self.now_us
        else:
            self._wake_us, self._until_idle = self.patience_us, True
        self.now_us: int = 0
        self.date_set_by_us = 0  # how far machine.RTC has moved the date
        self.alarms: list[Alarm] = []  # interrupts
        self.events: list[Alarm] = []  # what happens without the CPU, such as a watchdog's reset
        self.thread: Any = None  # while one of `_thread` runs: it has a `sleep` of its own
        self.interrupts_on = True
        self.stirred = False  # by an edge or an interrupt, since someone last cleared this
        self.stir_at_us = NEVER  # when the bytes that are on their way to a UART will be there
        self.unwinding: type[BaseException] | None = None
        self._pending: list[tuple[Handler, object]] = []
        self._serving = self._keeps_wait = False
        self._end_us = self._spins = 0

    def spend(self, duration_us: int, idle: bool = False) -> None:
        self._pass(duration_us, idle)
        if duration_us:
            self.rest()
        else:
            self.spin()

    def spin(self, passes: int = 1) -> bool:
        """Note one pass of what may be a busy loop. If it is one, let time pass. Always True."""
        self._spins += passes
        if self._spins > _FREE_SPINS or self.unwinding:
            self._pass(self.spin_us * passes, True)
        return True

    def doze(self, end_us: int, is_woken: "Callable[[], bool]") -> None:
        """Sleep until then, or until an interrupt's handler has made `is_woken()` true."""
        while not (self.unwinding or self.now_us >= end_us or is_woken()):
            if self.thread:  # only the main one hears of interrupts, so this has to look again
                self.thread.sleep(min(end_us - self.now_us, 1000))
            else:
                self._wait(end_us, True)
            self.rest()
        self.spin(0)

    def interrupt(self, handler: "Handler", argument: object, hard: bool = False) -> bool:
        """Call a hard handler now, and a soft one, which may sleep, when the board next runs.

        Return False if it is lost, since too many are waiting.
        """
        self.stirred = True
        if self.director is None or (hard and self.interrupts_on):
            held, self.held = self.held, True
            try:
                self._call(handler, argument)
            finally:
                self.held = held
        elif len(self._pending) < _MOST_PENDING:
            self._pending.append((handler, argument))
        else:
            return False
        return True

    def schedule(self, function: "Handler", argument: object) -> None:
        """`micropython.schedule`."""
        if not self.interrupt(function, argument):
            raise RuntimeError("schedule queue full")

    def rest(self) -> None:
        """Note that the program is not in a busy loop."""
        self._spins = 0

    def cut_power(self) -> None:
        """The board boots again when it next runs. The director's wait goes on."""
        self._keeps_wait, self.idle = True, False
        self.unwinding = PowerCut

    def due_us(self) -> int:
        """When the waiting board has to run again."""
        if self.unwinding:
            return self.now_us
        due_us = self._end_us
        for event in self.events:
            due_us = min(due_us, max(event.due_us, self.now_us))
        if self.interrupts_on and not self._serving:
            if self._pending:
                return self.now_us
            for alarm in self.alarms:
                due_us = min(due_us, max(alarm.due_us, self.now_us))
        return due_us

    def advance(self, end_us: int, idle: bool) -> bool:
        """Go on to `end_us` and return True, or else stop where the director takes a step."""
        if not (idle and self._until_idle):
            # A step that is due at the very end waits for the firmware to have its turn first.
            if self._wake_us >= end_us:
                self.now_us = end_us
                return True
            self.now_us = max(self.now_us, self._wake_us)
        self._direct()
        return False

    def serve_interrupts(self) -> None:
        if self._serving or self.unwinding or not self.interrupts_on:
            return
        for alarm in self._take_due(self.alarms):
            self.interrupt(alarm.handler, alarm.argument)
        self._serving = True
        try:
            while self._pending:
                self._call(*self._pending.pop(0))
                self.spin()  # handlers may set each other off for ever
        finally:
            self._serving = False

    def _take_due(self, alarms: "list[Alarm]") -> "list[Alarm]":
        due = [alarm for alarm in alarms if alarm.due_us <= self.now_us]
        for alarm in due:
            if alarm.period_us:
                late_us = self.now_us - alarm.due_us
                alarm.due_us = self.now_us + alarm.period_us - late_us % alarm.period_us
            else:
                alarms.remove(alarm)
        return due

    def _pass(self, duration_us: int, idle: bool) -> None:
        if self.frozen or self.held or self.director is None:
            return
        if self.thread:
            self.thread.sleep(duration_us)
            return
        end_us = self.now_us + duration_us
        eventful = self.give_way or self._until_idle or self._pending or self.unwinding
        arrived = end_us <= self._wake_us and not eventful
        if self.alarms or self.events:
            for alarm in self.alarms + self.events:
                arrived = arrived and end_us < alarm.due_us
        if arrived:  # nearly always, so it is kept short
            self.now_us, self.idle = end_us, idle
            return
        while not (self.unwinding or (arrived and self.now_us >= end_us)):
            arrived = self._wait(end_us, idle)
        if self.unwinding:  # each time, since a program may catch it
            raise self.unwinding

    def _wait(self, end_us: int, idle: bool) -> bool:
        """For whatever comes first. Return False if that was a step of the director."""
        self._end_us, self.idle = max(end_us, self.now_us), idle
        if self.give_way:
            self.give_way()
            arrived = True
        else:
            arrived = self.advance(self.due_us(), idle)
        if self.events and not self.unwinding:
            for event in self._take_due(self.events):
                event.handler(event.argument)
        if self._pending or self.alarms:
            self.serve_interrupts()
        return arrived

    def _call(self, handler: "Handler", argument: object) -> None:
        try:
            handler(argument)
        except Exception as error:  # a board prints it, and the program goes on
            if self.on_handler_error is None:
                raise
            self.on_handler_error(error)

    def _direct(self) -> None:
        assert self.director is not None
        self.held = True
        try:
            wait_ms = next(self.director)
        except StopIteration:
            self.unwinding = Halt
        except Exception as error:  # the firmware must not take it for a fault of its own
            self.director_error = error
            self.unwinding = Halt
        else:
            if wait_ms == REBOOT:
                self.unwinding = PowerCut
            self._until_idle = wait_ms < 0
            self._wake_us = self.now_us + (self.patience_us if wait_ms < 0 else wait_ms * 1000)
        finally:
            self.held = False
