"""The kit's start tune is Nintendo's, so a command whose result is passed on says so."""

from collections.abc import Iterable

from firmware.gui.tune import tune

NOTICE = "It holds a tune of Nintendo's. Swap that before you share it: see docs/extending.md."
_OPENING = tune("2637:18 0:9 2637:9 0:9 2093:9 2637:9 0:9 3136:9")


def has_borrowed_tune(contents: Iterable[object]) -> bool:
    """Give compiled files, or the values of a module."""
    return any(isinstance(each, bytes) and _OPENING in each for each in contents)
