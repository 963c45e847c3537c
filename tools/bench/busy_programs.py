"""Ordinary programs that never rest, and whether the window keeps up with them."""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from host_sim.front_ends.live import LiveBoard
from host_sim.simulator import Simulator

SECONDS = 5
_PROGRAM = """from machine import I2C, PWM, Pin
from time import sleep, ticks_diff, ticks_us
{set_up}
while True:
    start = ticks_us()
    for count in range({passes}):
        {work}
    print(ticks_diff(ticks_us(), start) // {passes}, end=" ")
"""
# Each prints how many µs of the board's time a pass has taken.
PROGRAMS = {
    "A polling loop": _PROGRAM.format(
        set_up='led, button = Pin("LED", Pin.OUT), Pin(10, Pin.IN, Pin.PULL_UP)',
        work="led.value(not button.value())",
        passes=4096,
    ),
    "A PWM fade with sleep(0.0001)": _PROGRAM.format(
        set_up="led = PWM(Pin(25), freq=1000)",
        work="led.duty_u16(16 * count); sleep(0.0001)",
        passes=4096,
    ),
    "Drawing and show()": _PROGRAM.format(
        set_up="import ssd1306\noled = ssd1306.SSD1306_I2C(128, 64, I2C(0))",
        work='oled.fill(0); oled.text("Hello", count, count); oled.show()',
        passes=32,
    ),
}


def pace_line(name: str, board_time: float, wall_time: float, printed: str) -> str:
    pass_us = printed.split()[-1]
    return f"{name}: {board_time / wall_time:.1%} of real time, and {pass_us} us for a pass"


def in_the_window() -> Iterator[str]:
    """The window is drawn in full, but not shown."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    with tempfile.TemporaryDirectory() as folder:
        for name, source in PROGRAMS.items():
            (main := Path(folder, "main.py")).write_text(source)
            yield _play(name, Simulator(main=main))


def _play(name: str, simulator: Simulator) -> str:
    from host_sim.front_ends.window import Window, open_display

    printed: list[str] = []
    simulator.console = printed.append
    open_display()
    live = LiveBoard(simulator)
    window = Window(live, False)
    samples: list[tuple[float, float, float]] = []

    def frame() -> bool:
        samples.append((simulator.clock.now_us / 1e6, time.monotonic(), time.process_time()))
        return window.frame() and samples[-1][1] < samples[0][1] + SECONDS

    live.run(frame)
    board_s, wall_s, cpu_s = (
        end - start for start, end in zip(samples[0], samples[-1], strict=True)
    )
    line = pace_line(name, board_s, wall_s, "".join(printed))
    return f"{line}, with {cpu_s / wall_s:.0%} of one core"
