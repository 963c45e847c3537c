"""Orders the table of names in a .mpy file, which mpy-cross fills as it meets them."""

from collections import Counter
from collections.abc import Iterable

from tools.building.packing.bytecode import Name

_ONE_BYTE_NAMES = 127  # of 128: the file's own name comes first


def _sorted(names: Iterable[Name]) -> list[Name]:
    def rank(name: Name) -> tuple[int, Name]:
        return (4, name) if isinstance(name, int) else (min(len(name), 3), name.swapcase())

    return sorted(names, key=rank)


def names_in_order(uses: Counter[Name], first: Iterable[Name] = ()) -> list[Name]:
    """The commonest take one byte to use, and the rest two. Sorted, they also compress better.

    Files that begin with the same `first` names have the same bytes for the same words.
    """
    first = _sorted(first)
    rest = [name for name, _ in uses.most_common() if name not in first]
    cut = max(_ONE_BYTE_NAMES - len(first), 0)
    return first + _sorted(rest[:cut]) + _sorted(rest[cut:])
