"""Says which functions the short names in a linked build's traceback stand for."""

import re
from collections.abc import Mapping
from itertools import islice

from tools.building.linking.short_names import short_names

LongNames = Mapping[str, Mapping[str, list[str]]]  # by unit, and then by short name

_FRAME = re.compile(r'File "(\w+)"[^"]*, in (\w+)')


def traceback_name(unit: str) -> str:
    """If it can, one that the board knows anyway, such as a screen's or a single letter."""
    name = unit.removeprefix("firmware.").removeprefix("_")
    return next(islice(short_names(), int(name), None)) if name.isdigit() else name


def _functions(file: str, function: str, long_names: LongNames) -> list[str]:
    units = [names for unit, names in long_names.items() if traceback_name(unit) == file]
    return [long_name for names in units for long_name in names.get(function, ())]


def explain(traceback: str, long_names: LongNames) -> str:
    lines = []
    for line in traceback.splitlines():
        frame = _FRAME.search(line)
        found = _functions(frame[1], frame[2], long_names) if frame else None
        lines.append("  " + "\n    or ".join(found) if found else line)
    return "\n".join(lines)
