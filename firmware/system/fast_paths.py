"""What makes a board with heap to spare answer a press sooner. An optional part."""

import os
from time import ticks_add, ticks_diff, ticks_ms

from machine import idle
from micropython import const

from firmware.system.kit import Kit

_NAP_MS = const(4)  # how often the other sources are asked
_BURST_WRITES = const(4)  # of 1 ms at most


def load_native_code() -> None:
    """Call it before any task is made, since those keep the methods that they find."""
    try:
        import firmware.system.native_code  # noqa: F401
    except (ImportError, ValueError):  # for another CPU or release, so the bytecode stays
        pass


def wake_at_once(kit: Kit) -> None:
    """`sleep_ms` sleeps through a press. Before 1.24, rp2's `idle` may never return."""
    loop = kit.loop
    edges, rest_soundly = kit.buttons.edges, loop.rest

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

    system = os.uname()
    if system.sysname == "rp2" and system.release[:5] not in ("1.22.", "1.23."):
        loop.rest = rest  # type: ignore[method-assign]


def send_in_bursts(kit: Kit) -> None:
    """Make a few writes in one step of the loop, as long as no press and no timer is waiting."""
    send_one, work = kit.loop.jobs[0], kit.oled.work
    edges, timers = kit.buttons.edges, kit.timers

    def send_picture() -> bool:
        if not send_one():
            return False
        for _ in range(_BURST_WRITES - 1):
            if edges or ticks_diff(timers.next_due, ticks_ms()) <= 0 or not work():
                break
        return True

    kit.loop.jobs[0] = send_picture
