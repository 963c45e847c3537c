"""Finds this board's wiring: the defaults, then its profile, then the user's config."""

import json
import os

from micropython import const

from firmware.boards.names import CONFIG_FILE, DEFAULTS, PROFILES, is_wiring
from firmware.boards.top_folder import at_top

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


def _profile(board_name: str) -> "dict[str, Any]":
    named = [module for part, module in PROFILES if part in board_name + "\n"]
    others = []
    for module in named + [module for _, module in PROFILES]:
        try:
            profile: dict[str, Any] = __import__(
                "firmware.boards." + module, None, None, ("WIRING",)
            ).WIRING
        except ImportError:
            continue
        if module in named:
            return profile
        others.append(module)
    # On STM32 `tetris flash --board` installs just one profile, and then that one is meant.
    if len(others) == 1 and profile["port"] == "stm32" and "STM32" in board_name:
        print("%s: using the wiring of %s" % (board_name, others[0]))
        return profile
    raise ValueError("no profile suits %s; run tetris flash again" % board_name)


def load_wiring() -> "dict[str, Any]":
    wiring: dict[str, Any] = dict(DEFAULTS)
    wiring.update(_profile(os.uname().machine))
    try:
        with open(at_top(CONFIG_FILE)) as file:
            config = json.load(file)
        if not is_wiring(config):
            raise ValueError
        wiring.update(config)
    except OSError:
        pass  # most boards have no config
    except Exception:  # someone else's may be anything, and too large for the heap
        print("%s is damaged or not ours, and is ignored" % CONFIG_FILE)
    return wiring
