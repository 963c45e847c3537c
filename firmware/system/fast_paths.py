"""What makes a board with heap to spare answer a press sooner. An optional part."""

import os
from time import ticks_add, ticks_diff, ticks_ms

from machine import idle
from micropython import const

from firmware.drivers.change_sender import ChangeSender
from firmware.drivers.oled import Oled
from firmware.system.kit import Kit

_NAP_MS = const(4)  # how often the other sources are asked
_BURST_WRITES = const(8)  # of about 1 ms


def load_native_code(oled: Oled) -> None:
    """Call it before any task is made, since those keep the methods that they find."""
    try:
        from firmware.system.native_code import replaced
    except (ImportError, ValueError):  # for another CPU or release, so the bytecode stays
        return
    if ChangeSender.send_next_change in replaced:
        oled.change_sender(ChangeSender)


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
            while not edges and ticks_diff(until, ticks_ms()) > 0:
                idle()
            if edges:
                return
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
