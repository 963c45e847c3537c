"""The counts and times of a watch, and the table that shows them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

Row = tuple[str, ...]  # a task, a signal and three numbers; or one text across all columns
HEADING = ("Task", "Signal", "Count", "Mean ms", "Longest ms")


@dataclass
class Times:
    count: int = 0
    total_us: int = 0
    longest_us: int = 0

    def add(self, duration_us: int) -> None:
        self.count += 1
        self.total_us += duration_us
        self.longest_us = max(self.longest_us, duration_us)

    def mean_ms(self) -> str:
        return f"{self.total_us / self.count / 1000:.2f}"

    def longest_ms(self) -> str:
        return f"{self.longest_us / 1000:.2f}"


class Figures:
    def __init__(self, times_presses: bool = True) -> None:
        self._times_presses = times_presses
        self.handlers: dict[tuple[str, str], Times] = defaultdict(Times)
        self.presses = Times()
        self.fullest: Sequence[int] = (0, 0, 0)  # the highest priority first
        self.free_bytes = self.least_free_bytes = 0
        self.dropped = 0
        self.noise_to_pc = self.noise_to_board = 0

    def note_heap(self, free_bytes: int) -> None:
        self.free_bytes = free_bytes
        self.least_free_bytes = min(self.least_free_bytes or free_bytes, free_bytes)

    def handler_rows(self) -> list[Row]:
        """The slowest first."""
        handlers = sorted(self.handlers.items(), key=lambda item: (-item[1].longest_us, item[0]))
        return [
            (task, signal, str(times.count), times.mean_ms(), times.longest_ms())
            for (task, signal), times in handlers
        ]

    def lines(self) -> list[str]:
        presses, (high, middle, low) = self.presses, self.fullest
        answers = "no press changed the picture" if self._times_presses else "not measured"
        if presses.count:
            answers = f"mean {presses.mean_ms()} ms, longest {presses.longest_ms()} ms"
            answers += f", of {presses.count}"
        return [
            f"Press to pixels: {answers}",
            f"Fullest queues: {high} at priority 2, {middle} at priority 1, {low} at priority 0",
            f"Free heap: {self.free_bytes / 1024:.1f} KiB, "
            f"and {self.least_free_bytes / 1024:.1f} KiB at the least",
            f"Dropped: {self.dropped} records. "
            f"Noise: {self.noise_to_pc + self.noise_to_board} bytes",
        ]


def in_columns(rows: Sequence[Row]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*(r for r in rows if r[1:]), strict=True)]
    return [
        "  ".join(
            cell.ljust(widths[place]) if place < 2 else cell.rjust(widths[place])
            for place, cell in enumerate(row)
        )
        if row[1:]
        else row[0]
        for row in rows
    ]
