"""Watches the dispatches of a game on the emulator, for the benchmark to ask about later."""

import gc

from firmware import start
from firmware.game.signals import TASK_SCREEN, TT_GAME_TIME_TICK
from firmware.gui.signals import BUTTON_PRESSED, SCREEN_TIMEOUT
from firmware.ui.signals import SCREEN_DEMO_STEP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

presses = 0
heap_at_ticks = [0] * 64
ticks = 0


def watch(kernel: "Any") -> None:
    global presses, ticks
    presses = ticks = 0
    kernel.trace = observe


def observe(task: int, signal: int, value: int) -> None:
    global presses, ticks
    if signal == BUTTON_PRESSED and task == TASK_SCREEN:
        presses += 1
    elif signal == TT_GAME_TIME_TICK and task == TASK_SCREEN and ticks < len(heap_at_ticks):
        heap_at_ticks[ticks] = gc.mem_alloc()
        ticks += 1
    elif signal == SCREEN_DEMO_STEP and start.app:  # skip Standby's five minutes
        start.app.kernel.post(TASK_SCREEN, SCREEN_TIMEOUT)
