"""Says which functions the short names in a linked build's traceback stand for."""

import re
from collections.abc import Mapping

LongNames = Mapping[str, Mapping[str, list[str]]]  # by unit, and then by short name

_FRAME = re.compile(r'File "(\w+)".*, in (\w+)')


def traceback_name(unit: str) -> str:
    return unit.removeprefix("firmware.")


def explain(traceback: str, long_names: LongNames) -> str:
    by_file = {traceback_name(unit): names for unit, names in long_names.items()}
    lines = []
    for line in traceback.splitlines():
        frame = _FRAME.search(line)
        found = by_file.get(frame[1], {}).get(frame[2]) if frame else None
        lines.append("  " + "\n    or ".join(found) if found else line)
    return "\n".join(lines)
