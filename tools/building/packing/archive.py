"""Compresses linked units into the archive that tools/on_board/unpack.py reads."""

import zlib
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import combinations

from tools.building.disk_cache import remembered
from tools.building.packing.deflate import deflate
from tools.building.packing.mpy_file import MpyFile
from tools.building.packing.name_table import names_in_order
from tools.building.packing.packed_units import PackedUnits
from tools.building.packing.unpacker import compile_unpacker

PACKED_FILES = ("firmware/__init__.mpy", "firmware/code.bin")
WINDOW_BITS = 11  # unpack.py needs that much heap in one piece
_LARGE_WINDOW_BITS = 13  # for the units that are too large to share, which power-on loads
_SMALL_WINDOW_BITS = 10  # for passing units, which come on top of the screen that is showing
# Small units share a stream, and so their names and idioms. To reach one of them, a board has
# to inflate those before it.
LONGEST_SHARED_STREAM = 8000
_SKIP_BITS = 13

_deflate = lru_cache(maxsize=256)(deflate)


def _streams(units: Mapping[str, bytes]) -> list[tuple[str, ...]]:
    """Join the two that have the most in common, for as long as two can be joined."""
    sizes: dict[tuple[str, ...], int] = {(name,): len(data) for name, data in units.items()}
    pieces: dict[tuple[str, ...], set[bytes]] = {
        (name,): {data[start : start + 4] for start in range(len(data))}
        for name, data in units.items()
    }

    @cache
    def likeness(pair: tuple[tuple[str, ...], ...]) -> float:
        return float(len(pieces[pair[0]] & pieces[pair[1]]) / min(sizes[s] for s in pair) ** 0.5)

    while pairs := [
        pair
        for pair in combinations(sizes, 2)
        if sizes[pair[0]] + sizes[pair[1]] <= LONGEST_SHARED_STREAM
    ]:
        first, second = sorted(max(pairs, key=lambda pair: likeness(pair)), key=sizes.__getitem__)
        sizes[first + second] = sizes.pop(first) + sizes.pop(second)
        pieces[first + second] = pieces.pop(first) | pieces.pop(second)
    return list(sizes)


def _joined(units: list[bytes]) -> list[bytes]:
    """The units of one stream, with the names that several of them have in the same places."""
    files = list(map(MpyFile.read, units))
    uses = [file.uses_of_names() for file in files]
    users = Counter(name for each in uses for name in each)

    def sharing(least_users: int) -> list[bytes]:
        first = [name for name in users if users[name] >= least_users]
        return [f.to_bytes(names_in_order(u, first)) for f, u in zip(files, uses, strict=True)]

    ways = [way for way in map(sharing, (3, 4)) if sum(map(len, way[:-1])) < 1 << _SKIP_BITS]
    return min([units, *ways], key=lambda way: len(zlib.compress(b"".join(way), 9, -WINDOW_BITS)))


def pack(units: Mapping[str, bytes], first_imports: list[str]) -> dict[str, bytes]:
    """The unpacker loads `first_imports` itself: the import that brings it in cannot find them."""
    return remembered((units, first_imports), lambda: _pack(units, first_imports))


def _pack(units: Mapping[str, bytes], first_imports: list[str]) -> dict[str, bytes]:
    packed = PackedUnits(units)
    units = packed.by_name
    streams = _streams({name: data for name, data in units.items() if name not in packed.passing})
    streams += _streams({name: data for name, data in units.items() if name in packed.passing})
    names = [name.removeprefix("firmware.") for stream in streams for name in stream]
    head, body = f" {' '.join(names)} \n".encode(), b""
    start = len(head) + 4 * len(names)
    for stream in streams:
        data, members = b"", [units[name] for name in stream]
        for unit in _joined(members) if len(members) > 1 else members:
            head += (start + len(body) << _SKIP_BITS | len(data)).to_bytes(4, "big")
            data += unit
        is_large = len(members[0]) > LONGEST_SHARED_STREAM
        window_bits = _LARGE_WINDOW_BITS if is_large else WINDOW_BITS
        if stream[0] in packed.passing:
            window_bits = _SMALL_WINDOW_BITS
        body += bytes([window_bits]) + _deflate(data, window_bits)
    return dict(zip(PACKED_FILES, (compile_unpacker(first_imports), head + body), strict=True))
