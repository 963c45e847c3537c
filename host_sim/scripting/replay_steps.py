"""Parses the steps that only a real board's recording has. replay.py plays them."""

import re
from functools import cache

from host_sim.errors import InputError
from host_sim.simulator import load_firmware

_TASKS = {"block": 1, "board": 2, "state": 3}
_SENDERS = {"screen": 0, "gestures": 8, "timer": -1, "outside": -2}
_SIGNAL = re.compile(r"(\w+) (\w+) (-?[0-9]{1,5}) from (\w+)")
_STANDING = re.compile(r"([0-9]{1,9}) ([0-9]{1,9})(?: ([.xA-Z/]+))?")


@cache
def _signals() -> dict[str, int]:
    game = load_firmware("firmware.game.signals")
    names = load_firmware("firmware.kernel.trace").names_in((game,))[1]
    return {name: number for number, name in names.items()}


def parse_signals(text: str) -> list[tuple[int, int, int, int]]:
    """The task, signal, value and sender of each."""
    signals = _signals()
    messages = []
    for part in text.split(","):
        found = _SIGNAL.fullmatch(" ".join(part.split()))
        if not found:
            raise InputError(f"{part.strip()[:60]!r} is not TASK SIGNAL VALUE from SENDER")
        task, signal, sender = found[1].lower(), found[2].upper(), found[4].lower()
        if task not in _TASKS:
            raise InputError(f"a replay sends only to {', '.join(_TASKS)}, not to {task[:40]}")
        if signal not in signals:
            raise InputError(f"the game has no signal {signal[:40]}")
        if sender not in _SENDERS:
            raise InputError(f"the sender is one of {', '.join(_SENDERS)}, not {sender[:40]}")
        messages.append((_TASKS[task], signals[signal], int(found[3]), _SENDERS[sender]))
    return messages


def parse_standing(text: str) -> tuple[int, int, str]:
    found = _STANDING.fullmatch(" ".join(text.split()))
    if not found:
        raise InputError("expect takes a score, the lines, and the stack unless it is empty")
    return int(found[1]), int(found[2]), found[3] or ""
