"""Deflate (RFC 1951) that searches for the shortest encoding within a small window.

zlib takes the longest match that it sees, and Zopfli always needs a window of 32 KiB, which a
small board cannot spare. This prices each match in bits, as Zopfli does.
"""

import heapq
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from math import log2

Step = tuple[int, int]  # a length and a distance; (1, 0) is a literal byte
Bits = tuple[int, int]  # a value and its width

_LENGTH_BITS = [max(code // 4 - 1, 0) for code in range(28)]
_LENGTH_STARTS = list(accumulate((1 << bits for bits in _LENGTH_BITS), initial=3))
_DISTANCE_BITS = [max(code // 2 - 1, 0) for code in range(30)]
_DISTANCE_STARTS = list(accumulate((1 << bits for bits in _DISTANCE_BITS), initial=1))
_TABLE_ORDER = (16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15)
_LONGEST = 257
_END, _FIRST_LENGTH, _FIRST_DISTANCE = 256, 257, 300  # one numbering for both alphabets
_BLOCK_PRICE = 520  # about what a block's tables take, in bits
_ROUNDS = 3


def deflate(data: bytes, window_bits: int) -> bytes:
    """A raw stream."""
    matches = [list(_matches(data, start, 1 << window_bits)) for start in range(len(data))]
    steps = _cheapest(data, matches, 0, len(data), Counter(data))
    bits: list[Bits] = []
    start = 0
    for block in _blocks(data, steps, 0):
        end = start + sum(length for length, _ in block)
        for _ in range(_ROUNDS):
            block = _cheapest(data, matches, start, end, _count(data, block, start))
        bits += [(end == len(data), 1), (2, 2), *_encode(data, block, start)]
        start = end
    text = "".join(f"{value:0{width}b}" for value, width in reversed(bits) if width)
    return int(text, 2).to_bytes(-(-len(text) // 8), "little")


def _matches(data: bytes, start: int, window: int) -> Iterator[tuple[int, int, int]]:
    """For each length the nearest match: its length, its distance and that distance's code."""
    earliest = max(start - window + 1, 0)
    for end in range(start + 3, min(start + _LONGEST, len(data)) + 1):
        found = data.rfind(data[start:end], earliest, end - 1)
        if found < 0:
            return
        yield end - start, start - found, bisect_right(_DISTANCE_STARTS, start - found) - 1


def _cheapest(
    data: bytes,
    matches: Sequence[Sequence[tuple[int, int, int]]],
    start: int,
    end: int,
    counts: Mapping[int, int],
) -> list[Step]:
    """The steps that take the fewest bits, if symbols are as common as `counts` says."""

    def prices(symbols: range) -> list[float]:
        total = sum(counts.get(symbol, 0) for symbol in symbols) + 32
        return [log2(total / (counts.get(symbol) or 0.7)) for symbol in symbols]

    main = [max(price, 1.0) for price in prices(range(_FIRST_DISTANCE))]  # no code is shorter
    if _END not in counts:  # a first guess, before any match has been counted
        main[_FIRST_LENGTH:] = [5.0] * len(_LENGTH_BITS)
    codes = (bisect_right(_LENGTH_STARTS, length) - 1 for length in range(3, _LONGEST + 1))
    of_length = [0.0] * 3 + [main[_FIRST_LENGTH + code] + _LENGTH_BITS[code] for code in codes]
    far = prices(range(_FIRST_DISTANCE, _FIRST_DISTANCE + len(_DISTANCE_BITS)))
    of_distance = [price + extra for price, extra in zip(far, _DISTANCE_BITS, strict=True)]
    to_end = [0.0] * (end + 1)
    best: list[Step] = [(1, 0)] * end
    for here in range(end - 1, start - 1, -1):
        least = main[data[here]] + to_end[here + 1]
        for length, distance, code in matches[here]:
            if here + length <= end:
                price = of_length[length] + of_distance[code] + to_end[here + length]
                if price < least:
                    least, best[here] = price, (length, distance)
        to_end[here] = least
    steps = []
    while start < end:
        steps.append(best[start])
        start += best[start][0]
    return steps


def _symbols(data: bytes, steps: Sequence[Step], start: int) -> Iterator[tuple[int, Bits]]:
    """Each with the extra bits that follow it."""
    for length, distance in steps:
        if distance:
            code = bisect_right(_LENGTH_STARTS, length) - 1
            yield _FIRST_LENGTH + code, (length - _LENGTH_STARTS[code], _LENGTH_BITS[code])
            code = bisect_right(_DISTANCE_STARTS, distance) - 1
            yield _FIRST_DISTANCE + code, (distance - _DISTANCE_STARTS[code], _DISTANCE_BITS[code])
        else:
            yield data[start], (0, 0)
        start += length
    yield _END, (0, 0)


def _count(data: bytes, steps: Sequence[Step], start: int) -> Counter[int]:
    return Counter(symbol for symbol, _ in _symbols(data, steps, start))


def _entropy(counts: Counter[int]) -> float:
    total = counts.total()
    return sum(count * log2(total / count) for count in counts.values())


def _blocks(data: bytes, steps: list[Step], start: int) -> list[list[Step]]:
    """Cut where the contents change, as from names to bytecode, if new tables pay there."""
    stride = max(len(steps) // 24, 64)
    whole, left = _count(data, steps, start), Counter[int]()
    cuts, place = [(_entropy(whole), 0, start)], start
    for cut in range(stride, len(steps), stride):
        left += _count(data, steps[cut - stride : cut], place)
        place += sum(length for length, _ in steps[cut - stride : cut])
        cuts.append((_entropy(left) + _entropy(whole - left) + _BLOCK_PRICE, cut, place))
    _, cut, place = min(cuts)
    return _blocks(data, steps[:cut], start) + _blocks(data, steps[cut:], place) if cut else [steps]


def _widths(counts: Mapping[int, int], widest: int) -> dict[int, int]:
    """Huffman's. The rarest symbols count for more and more until no code is too wide."""
    counts = {0: 0, 1: 0, **counts} if len(counts) < 2 else counts
    floor = 1
    while True:
        widths = dict.fromkeys(counts, 0)
        trees = sorted((max(count, floor), [symbol]) for symbol, count in counts.items())
        while len(trees) > 1:
            first, second = heapq.heappop(trees), heapq.heappop(trees)
            for symbol in first[1] + second[1]:
                widths[symbol] += 1
            heapq.heappush(trees, (first[0] + second[0], first[1] + second[1]))
        if max(widths.values()) <= widest:
            return widths
        floor *= 2


def _codes(widths: Mapping[int, int], first: int = 0) -> dict[int, Bits]:
    """The canonical codes, turned round, since they are written from their highest bit on."""
    codes, code, last = {}, 0, 0
    for width, symbol in sorted((width, symbol) for symbol, width in widths.items()):
        code <<= width - last
        codes[first + symbol] = int(f"{code:0{width}b}"[::-1], 2), width
        code, last = code + 1, width
    return codes


def _runs(widths: list[int]) -> Iterator[tuple[int, Bits]]:
    for width, run in groupby(widths):
        left = len(list(run))
        if width:
            yield width, (0, 0)
            left -= 1
        while left >= 3:
            symbol, least, bits = (16, 3, 2) if width else (17, 3, 3) if left < 11 else (18, 11, 7)
            more = min(left - least, (1 << bits) - 1)
            yield symbol, (more, bits)
            left -= least + more
        yield from [(width, (0, 0))] * left


def _encode(data: bytes, steps: Sequence[Step], start: int) -> Iterator[Bits]:
    """A block with Huffman tables of its own."""
    counts = _count(data, steps, start)
    main = _widths({s: n for s, n in counts.items() if s < _FIRST_DISTANCE}, 15)
    far = _widths({s - _FIRST_DISTANCE: n for s, n in counts.items() if s >= _FIRST_DISTANCE}, 15)
    runs = list(_runs([table.get(s, 0) for table in (main, far) for s in range(max(table) + 1)]))
    small = _widths(Counter(symbol for symbol, _ in runs), 7)
    listed = max(*map(_TABLE_ORDER.index, small), 3) + 1
    yield from ((max(main) - _END, 5), (max(far), 5), (listed - 4, 4))
    yield from ((small.get(symbol, 0), 3) for symbol in _TABLE_ORDER[:listed])
    codes = _codes(small)
    yield from (bits for symbol, extra in runs for bits in (codes[symbol], extra))
    codes = _codes(main) | _codes(far, _FIRST_DISTANCE)
    for symbol, extra in _symbols(data, steps, start):
        yield from (codes[symbol], extra)
