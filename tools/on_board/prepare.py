"""Clears away the game that Ctrl-C has stopped, which leaves a small board little heap."""

import builtins
import gc
import os
import sys

try:
    del builtins.__import__  # the hook of unpack.py; MicroPython's own is below it
except (KeyError, AttributeError):
    pass
for name in list(sys.modules):
    if name.split(".")[0] == "firmware":
        sys.modules[name].app = None  # type: ignore[attr-defined]
        del sys.modules[name]
start = None
gc.collect()
gc.threshold(4096)

# Back to where the board boots from, in case a program has moved away.
if sys.platform in ("rp2", "esp32"):
    os.chdir("/")
elif sys.platform == "pyboard":
    os.chdir("/sd" if os.getcwd().startswith("/sd") else "/flash")
