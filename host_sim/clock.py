"""Virtual time. It passes only when the firmware sleeps or uses the bus."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# What a director may yield, besides milliseconds to wait.
UNTIL_IDLE = -1  # until the firmware has nothing left to do
REBOOT = -2


class Halt(BaseException):
    """Unwinds the firmware: the director has ended, or has failed."""


class PowerCut(BaseException):
    """Unwinds the firmware, for it to be booted again."""


class Clock:
    """The firmware's loop never returns, so the clock hands control to a *director*.

    That is a generator which presses buttons, looks at the panel, and yields how long to wait.
    It needs no threads, so scripts, tests and windows work the same on both interpreters.
    """

    def __init__(self) -> None:
        self.now_us = 0
        self.frozen = False
        self.idle = False
        self.director: Iterator[int] | None = None
        self.director_error: Exception | None = None
        self._wake_us = UNTIL_IDLE

    def power_on(self) -> None:
        self.now_us = 0
        self._wake_us = UNTIL_IDLE

    def spend(self, duration_us: int, idle: bool = False) -> None:
        if self.frozen or self.director is None:
            return
        end_us = self.now_us + duration_us
        self.idle = idle
        # A step that is due at the very end waits for the firmware to have its turn first.
        while idle if self._wake_us == UNTIL_IDLE else self._wake_us < end_us:
            self.now_us = max(self.now_us, self._wake_us)
            self._direct(self.director)
        self.now_us = end_us

    def _direct(self, director: "Iterator[int]") -> None:
        try:
            wait_ms = next(director)
        except StopIteration:
            raise Halt from None
        except Exception as error:  # the firmware must not take it for a fault of its own
            self.director_error = error
            raise Halt from None
        if wait_ms == REBOOT:
            raise PowerCut
        self._wake_us = wait_ms if wait_ms == UNTIL_IDLE else self.now_us + wait_ms * 1000
