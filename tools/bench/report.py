"""Runs the measurements, each also for the baseline, and prints them beside their targets."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

from host_sim.errors import InputError
from host_sim.simulator import load_firmware
from tools import unix_port
from tools.bench import busy_programs, like_heap, on_pico, on_simulator, presses, watching
from tools.bench.emulator import check_image, filesystem_image
from tools.bench.ladder import ladder
from tools.building.build import possible_builds

ON_THE_PC = ("bus", "unix", "demo", "soak", "ladder", "programs")
# In this order: "screens" needs a board that has shown none of them yet.
ON_THE_EMULATOR = ("screens", "latency", "games", "boot", "taps", "heap")
SECTIONS = (
    *ON_THE_PC,
    *ON_THE_EMULATOR,
    "rare-screens",
    "tour",
    "small-heap",
    "like-heap",
    "watch",
)
# The firmware's share of the heap on Unix, where objects have 64 bits.
SMALL_BOARD_KIB = 130  # what the tests give the build of a pyboard
SOAK_KIB = 160  # for a build with every part; with much more, screens would stay loaded
TOUR_KIB = 184  # what a Pico has, less 48 KiB for a user's own things
DEMO_SEEDS = range(1, 11)


@dataclass
class Figure:
    name: str
    values: Sequence[float]  # ours, and the baseline's
    most: float | None = None
    least: float | None = None

    def __str__(self) -> str:
        ours, baseline = (f"{round(value, 2 if value < 10 else 1):g}" for value in self.values)
        target = ""
        if self.most is not None:
            target = f"at most {self.most:g}" + ("  MISSED" if self.values[0] > self.most else "")
        elif self.least is not None:
            target = f"at least {self.least:g}" + (
                "  MISSED" if self.values[0] < self.least else ""
            )
        return f"  {self.name:<50}{ours:>9}{baseline:>10}  {target}".rstrip()


def _on_unix(name: str, *arguments: Any, baseline: bool, heap_kib: int = 32_000) -> Any:
    micropython = str(unix_port.find_micropython())
    files = next(build for build in possible_builds() if build.linked).files  # as on a small board
    function = f"tools.bench.on_unix.{name}"
    return unix_port.call(micropython, files, function, baseline, *arguments, heap_kib=heap_kib)


def heap_kib_for(firmware_kib: int) -> int:
    """A heap for Unix MicroPython that holds the simulator, and so much besides."""
    micropython, name = str(unix_port.find_micropython()), "tools.bench.on_unix.simulator_bytes"
    files = next(possible_builds()).files
    return int(unix_port.call(micropython, files, name, heap_kib=1000)) // 1024 + firmware_kib


def _each(results: Sequence[Any], key: Any, scale: float = 1) -> list[float]:
    return [result[key] * scale for result in results]


class _TwoWorkers(Executor):
    """Ours and the baseline have a process each, which keeps its emulated Pico between parts."""

    def __init__(self) -> None:
        self._pools = ProcessPoolExecutor(1), ProcessPoolExecutor(1)

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        return self._pools[options["baseline"]].submit(work, *arguments, **options)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for pool in self._pools:
            pool.shutdown(wait, cancel_futures=cancel_futures)


class Sections:
    """Each method yields the place where it measures, and then its figures."""

    def __init__(self, pool: Executor, image: Path | None, soak_hours: int) -> None:
        self._pool = pool
        self._image = image
        self._soak_hours = soak_hours

    def _both(self, measure: Callable[..., Any], *arguments: Any, **options: Any) -> list[Any]:
        run = partial(self._pool.submit, measure, *arguments, **options)
        return [future.result() for future in [run(baseline=False), run(baseline=True)]]

    def bus(self) -> Iterator[Figure | str]:
        yield "Simulator"
        most = self._both(on_simulator.bus_bytes)
        yield Figure("Bus bytes for a sideways move, worst", _each(most, "move"), 100)
        yield Figure("Bus bytes for a turn, worst", _each(most, "turn"))
        yield Figure("Bus bytes for falling a row, worst", _each(most, "fall"))
        yield Figure("Bus bytes for a still picture, 10 s", _each(most, "still"), 0)
        yield Figure("Drift over 1,000 ticks, ms", self._both(on_simulator.tick_drift_ms), 499)

    def unix(self) -> Iterator[Figure | str]:
        yield "Unix MicroPython"
        allocated = _each(self._both(_on_unix, "allocation"), "allocated")
        yield Figure("Bytes allocated in 20 s of play", allocated, 0)
        yield Figure(
            "This PC's CPU time for a move, without the bus, us", self._both(_on_unix, "move_us")
        )

    def demo(self) -> Iterator[Figure | str]:
        yield "Demo player, on Unix MicroPython"
        seeds = [load_firmware("firmware.game.dealer").nth_seed(1, n) for n in DEMO_SEEDS]
        ours, baseline = zip(*(self._both(_on_unix, "demo_lines", s) for s in seeds), strict=True)
        yield Figure(
            "Lines, mean of 10 games that stop at 1,000", [mean(ours), mean(baseline)], least=500
        )
        yield Figure("Lines, worst game", [min(ours), min(baseline)])

    def soak(self) -> Iterator[Figure | str]:
        yield f"Soak of {self._soak_hours} hours, on Unix MicroPython in {SOAK_KIB} KiB"
        runs = self._both(_on_unix, "soak", self._soak_hours, heap_kib=heap_kib_for(SOAK_KIB))
        growth = [run["last"] - run["first"] for run in runs]
        yield Figure("Heap growth, first hour to last, bytes", growth, 0)
        yield Figure("Games, pauses and other occasions to save", _each(runs, "occasions"))
        yield Figure("Saves", _each(runs, "saves"), runs[0]["occasions"])

    def ladder(self) -> Iterator[Figure | str]:
        yield "The computer's strengths, on the simulator"
        for line in ladder():
            print(" ", line, flush=True)

    def programs(self) -> Iterator[Figure | str]:
        yield "Programs that never rest, in the window"
        for line in busy_programs.in_the_window():
            print(" ", line, flush=True)

    def like_heap(self) -> Iterator[Figure | str]:
        yield "The heap of run --micropython, beside the emulated Pico's"
        assert self._image
        for line in like_heap.compare(self._image):
            print(" ", line, flush=True)

    def screens(self) -> Iterator[Figure | str]:
        yield "Emulated Pico: menus and changes of screen, ms"
        runs = self._both(presses.screens, self._image)
        for name in runs[0][0]:
            most = 40 if name in ("Setting", "Mode") else 30  # these two scroll
            for kind, pick in ("median", median), ("worst", max):
                times = [pick(run[0][name]) for run in runs]
                yield Figure(f"A move in {name}, {kind}", times, most)
        for index, kind in (1, "the first time"), (2, "again"):
            for name in runs[0][index]:
                most = 60 if name == "Pause" else 200
                yield Figure(f"To {name}, {kind}", [run[index][name] for run in runs], most)

    def rare_screens(self) -> Iterator[Figure | str]:
        yield "Emulated Pico: rarer screens and the matches, the first time, ms"
        runs = self._both(presses.rare_screens, self._image)
        for name in runs[0]:
            most = 1000 if "ready" in name else 150 if "first change" in name else 200
            yield Figure(f"To {name}", _each(runs, name), most)

    def games(self) -> Iterator[Figure | str]:
        yield "Emulated Pico: presses in whole games, ms"
        runs = self._both(presses.games, self._image)
        for name in runs[0][0]:
            yield Figure(f"{name}, median", [median(run[0][name]) for run in runs])
            yield Figure(f"{name}, worst", [max(run[0][name]) for run in runs])
        yield Figure("A hard drop, with the new piece and the figures", _each(runs, 1), 16)

    def latency(self) -> Iterator[Figure | str]:
        yield "Emulated Pico: pin edge to the last changed pixel, ms"
        for view, targets in (("Wide", (4, 7)), ("Tall", (6, 9))):
            runs = self._both(on_pico.latency, self._image, upright=view == "Tall", half_full=True)
            for action in ("move", "turn"):
                for index, kind in enumerate(("median", "worst")):
                    values = [run[action][index] for run in runs]
                    yield Figure(f"{view}, {action}, {kind}", values, targets[index])

    def boot(self) -> Iterator[Figure | str]:
        yield "Emulated Pico: start and load"
        runs = self._both(on_pico.boot_and_load, self._image)
        yield Figure("Power-on to the first picture, ms", _each(runs, 0), 350)
        yield Figure("Power-on to the Menu, ms", _each(runs, 2))
        yield Figure("CPU awake with a piece falling, %", _each(runs, 1, 100), 7)

    def taps(self) -> Iterator[Figure | str]:
        yield "Emulated Pico: taps and rest"
        runs = self._both(on_pico.taps_and_rest, self._image)
        yield Figure(f"Taps of 15 ms missed, of {runs[0][0]} during redraws", _each(runs, 1), 0)
        yield Figure("CPU awake with the panel off, %", _each(runs, 2, 100), 3)

    def heap(self) -> Iterator[Figure | str]:
        yield "Emulated Pico: heap"
        yield Figure("Bytes allocated in play", self._both(on_pico.allocation, self._image), 0)
        live = self._both(on_pico.live_heap, self._image)
        yield Figure("Live KiB in that duel", [each / 1024 for each in live], 175)

    def watch(self) -> Iterator[Figure | str]:
        yield "Emulated Pico, watched; the baseline is not. In ms"
        runs = self._both(watching.under_watch, self._image)
        for name in runs[0]:
            most = 100 if "behind" in name else runs[1][name] + 3
            yield Figure(name, _each(runs, name), round(most, 2))

    def tour(self) -> Iterator[Figure | str]:
        yield f"Emulated Pico: every screen and mode, in a heap cut down to {TOUR_KIB} KiB"
        runs = self._both(on_pico.tour, self._image, heap_bytes=TOUR_KIB * 1024)
        yield Figure("Live KiB at the peak", [max(run.values()) / 1024 for run in runs])

    def small_heap(self) -> Iterator[Figure | str]:
        yield "Emulated Pico: a linked build, in a heap cut down to 86 KiB"
        runs = self._both(on_pico.heap_peaks, self._image)
        for name in runs[0]:
            yield Figure(f"Live KiB: {name}", _each(runs, name, 1 / 1024))
        yield Figure("Live KiB at the peak", [max(run.values()) / 1024 for run in runs])
        runs = self._both(on_pico.heap_peaks, self._image, packed=True)
        peaks = [max(run.values()) / 1024 for run in runs]
        yield Figure("The same for a compressed build, as on a Black Pill", peaks)


def bench(image: Path | None, only: Sequence[str] | None, soak_hours: int) -> None:
    names = only or (ON_THE_EMULATOR if image else ON_THE_PC)
    if image:
        check_image(image)
        filesystem_image({})  # says at once if the emulator is not installed
    elif set(names) - set(ON_THE_PC):
        raise InputError("that part runs on the emulator; name MicroPython's image with --image")
    print("The baseline is the same game, sending a whole frame for every change.")
    with _TwoWorkers() as pool:
        sections = Sections(pool, image, soak_hours)
        for name in sorted(set(names), key=SECTIONS.index):
            if name in ("unix", "demo", "soak"):
                unix_port.require_micropython()
            for line in getattr(sections, name.replace("-", "_"))():
                if isinstance(line, str):
                    line = f"\n{line:<55}{'ours':>6}{'baseline':>10}  target"
                print(line, flush=True)
