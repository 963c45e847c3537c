"""Keeps a watchdog, which the stopped program may have started, from resetting the board."""

import os
import sys

if sys.platform == "rp2":
    import machine

    # Clear ENABLE in WATCHDOG_CTRL.
    machine.mem32[0x400D8000 if "RP2350" in os.uname().machine else 0x40058000] &= ~(1 << 30)
elif sys.platform == "pyboard" and os.uname().machine.partition(" STM32")[2][:1] in ("F", "L"):
    import machine

    # This one cannot be stopped. Give it its longest period, 32 s, and go on feeding it.
    def _feed(timer: object) -> None:
        machine.mem32[0x40003000] = 0xAAAA

    machine.mem32[0x40003000] = 0x5555  # IWDG_KR: unlock the next two
    machine.mem32[0x40003004] = 6
    machine.mem32[0x40003008] = 0xFFF
    _feed(None)
    _feeder = machine.Timer(-1, period=100, callback=_feed)
