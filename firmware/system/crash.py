"""What happens after an exception that nothing else has caught."""

import io
import os
import sys
from time import sleep_ms

from micropython import const

from firmware.boards.top_folder import at_top
from firmware.gui.font import SMALL, printable
from firmware.gui.painter import Painter
from firmware.system.hardware import Hardware

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

CRASH_FILE = "crash.txt"
_CRASH_BYTES = const(512)  # one FAT cluster
_UNHURRIED_MS = const(500)


def log_crash(error: BaseException) -> None:
    """Print the traceback, and leave its end on flash for `tetris check`."""
    stream = io.StringIO()
    sys.print_exception(error, stream)
    print(stream.getvalue())
    path = at_top(CRASH_FILE)
    text = stream.getvalue().encode()[-_CRASH_BYTES:]
    try:
        with open(path, "rb") as old:
            if old.read(_CRASH_BYTES) == text:
                return  # the same fault again need not wear the flash
    except OSError:
        pass
    try:
        with open(path, "wb") as new:
            new.write(text)
        if hasattr(os, "sync"):
            os.sync()
    except OSError:
        print("could not write", path)


def show_crash(hardware: Hardware, painter: Painter, error: BaseException) -> None:
    """For a program that may block."""
    for wait_ms in show_crash_in_steps(hardware, painter, error):
        sleep_ms(wait_ms)


def show_crash_in_steps(
    hardware: Hardware, painter: Painter, error: BaseException
) -> "Iterator[int]":
    """Yields how long to wait. It ends only on a press, so a lasting fault is no reset loop."""
    painter.canvas.fill(0)
    painter.title(b"CRASHED")
    lines = (
        printable(type(error).__name__),
        b"",
        b"FOR DETAILS RUN",
        b"TETRIS CHECK",
        b"",
        b"PRESS A BUTTON",
    )
    for index, line in enumerate(lines):
        painter.text_centred(
            SMALL, line[: painter.width // 4], painter.height // 2 - 15 + 7 * index
        )
    hardware.oled.poweron()
    hardware.oled.show()
    yield _UNHURRIED_MS
    hardware.buttons.poll(lambda button, pressed: None)  # those presses were meant for the game
    presses = []
    while True not in presses:
        yield 10
        hardware.oled.work()
        hardware.buttons.poll(lambda button, pressed: presses.append(pressed))
