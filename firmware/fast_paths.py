"""What makes a board with heap to spare answer a press sooner. An optional part."""

import sys
from time import ticks_add, ticks_diff, ticks_ms

from machine import idle
from micropython import const

from firmware.drivers.buttons import Buttons
from firmware.system.loop import Loop

_NAP_MS = const(4)  # how often the other sources are asked


def load_native_code() -> None:
    """Call it before any task is made, since those keep the methods that they find."""
    try:
        import firmware.native_code  # noqa: F401
    except (ImportError, ValueError):  # for another CPU or release, so the bytecode stays
        pass


def wake_at_once(loop: Loop, buttons: Buttons) -> None:
    """`sleep_ms` sleeps through a press. Before 1.24, rp2's `idle` may never return."""
    edges, rest_soundly = buttons.edges, loop.rest

    def rest() -> None:
        if loop.nap_ms > 1:  # the panel is dark
            rest_soundly()
            return
        left_ms = loop.wait_ms()
        while left_ms > 0:
            until = ticks_add(ticks_ms(), min(left_ms, _NAP_MS))
            while ticks_diff(until, ticks_ms()) > 0:
                if edges:
                    return
                idle()
            left_ms -= _NAP_MS
            if left_ms > 0:
                left_ms = min(left_ms, loop.wait_ms())

    if sys.platform == "rp2" and getattr(sys.implementation, "version", ()) >= (1, 24):
        loop.rest = rest  # type: ignore[method-assign]
