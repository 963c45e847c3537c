"""Notes which signals the timers post. A linked build has no `_fire`, so there the PC guesses."""

from tools.on_board.watch import class_hook, log
from tools.on_board.watch.protocol import FIRED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _attach(timers_class: "Any") -> None:
    plain_fire = timers_class._fire

    def fire(timers: "Any", slot: int, late_ms: int) -> "Any":
        if log.admits(False):
            log.note(FIRED, timers._keys[slot])
        return plain_fire(timers, slot, late_ms)

    timers_class._fire = fire


class_hook.taps["_fire"] = _attach
