"""Serves the PC while the program rests. The PC runs that inside `with _watching`.

When the PC leaves or falls silent, the program goes on alone.
"""

import builtins
import sys
from io import StringIO
from time import sleep_ms, ticks_diff, ticks_ms, ticks_us

from machine import Timer
from micropython import kbd_intr

from tools.on_board.watch import (
    button_tap,
    class_hook,
    kernel_tap,
    line,
    log,
    outbox,
    panel_copy,
    stand_ins,
    status,
)
from tools.on_board.watch.choices import HAS_PANEL, PATIENCE, RECORDS, TIMER_ID
from tools.on_board.watch.protocol import (
    BUTTONS_MASK,
    BUTTONS_SHIFT,
    HAS_ENDED,
    IS_LAST,
    LEAVE,
    WINDOW,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TURN_US = 600  # no new work is begun after this long
_IDLE_TURN_MS = 4
_TIMER_MS = 5
_BUSY_MS = 20  # a program that has not rested for this long is interrupted. No move takes so long
_BUSY_TURN_US = 1500
_DEEPEST_CALLS = 5
_CTRL_C = 3
_NO_HEAP_OR_STACK = (MemoryError, RuntimeError)

_is_on = True
_is_serving = _is_leaving = False
_rested_at = _served_at = ticks_ms()
_timer = Timer(TIMER_ID)
_plain_print = print


class Watching:
    def __enter__(self) -> None:
        builtins.__build_class__ = class_hook.build_class  # type: ignore[assignment]
        builtins.print = _print  # type: ignore[assignment]
        stand_ins.program_time.sleep_ms = _sleep_ms
        sys.modules["time"] = stand_ins.program_time
        if HAS_PANEL:
            sys.modules["machine"] = stand_ins.program_machine
        kbd_intr(-1)  # or noise could stop the program
        status.report()
        _timer.init(period=_TIMER_MS, callback=_on_timer)

    def __exit__(self, kind: object, error: "Any", place: object) -> bool:
        """The program has ended, but its timers and interrupts go on."""
        if not _is_on:
            return False
        if isinstance(error, Exception):
            traceback = StringIO()
            sys.print_exception(error, traceback)
            log.write(traceback.getvalue(), True)
        status.words[HAS_ENDED] = 1
        while _is_on:
            _sleep_ms(1)
        return True


def _print(*items: object, sep: str = " ", end: str = "\n", file: "Any" = sys.stdout) -> None:
    if file is sys.stdout and _is_on:
        text = sep.join(map(str, items)) + end
        log.write(text, text.startswith("Traceback"))
    else:
        _plain_print(*items, sep=sep, end=end, file=file)


def _sleep_ms(duration_ms: int) -> None:
    global _rested_at
    _rested_at = ticks_ms()
    has_work: object = log.items or line.sent < line.made
    if HAS_PANEL:
        has_work = has_work or panel_copy.unsent
        if button_tap.pressed_at >= 0 and not button_tap.edges and _is_on:
            button_tap.note_answer()
            status.weigh_heap()
    if has_work or ticks_diff(_rested_at, _served_at) >= _IDLE_TURN_MS:
        duration_ms -= _serve(False) // 1000
    sleep_ms(0 if duration_ms < 0 else duration_ms)


def _on_timer(timer: Timer) -> None:
    # After a stall, many of these calls come at once.
    if ticks_diff(ticks_ms(), _rested_at) > _BUSY_MS and ticks_diff(ticks_ms(), _served_at) > 1:
        try:
            kernel_tap.own_us += _serve(True)
        except RuntimeError:  # not even one more call fits the stack
            pass


def _serve(is_busy: bool) -> int:
    """Take one short turn, and return its microseconds."""
    global _is_serving, _served_at
    began = ticks_us()
    if _is_on and not _is_serving:
        _is_serving = True
        try:
            if is_busy:
                _try_stack(_DEEPEST_CALLS)
            _take_turn(_BUSY_TURN_US if is_busy else _TURN_US)
        except _NO_HEAP_OR_STACK:  # the next turn may have more
            pass
        _is_serving = False
        _served_at = ticks_ms()
    return ticks_diff(ticks_us(), began)


def _try_stack(calls: int) -> None:
    """A Pico's holds about 30 calls, and nested imports come near that. Better fail now."""
    if calls:
        _try_stack(calls - 1)


def _take_turn(length_us: int) -> None:
    global _is_leaving
    while (command := line.next_command()) >= 0:
        if HAS_PANEL:
            button_tap.hold(command >> BUTTONS_SHIFT & BUTTONS_MASK)
        _is_leaving = command >= LEAVE
    if _is_leaving and log.is_open and not kernel_tap.is_in_handler:
        if RECORDS:
            kernel_tap.tell("left")
        log.note_gap()
        log.is_open = False
    began = ticks_us()
    while line.send_piece() or _make_frame() and line.send_piece():
        if HAS_PANEL:
            if button_tap.edges:
                break
        if ticks_diff(ticks_us(), began) > length_us:
            break
    line.resend_if_overdue()
    if line.unanswered > PATIENCE or status.words[IS_LAST] and line.confirmed == line.made:
        _stop()


def _make_frame() -> bool:
    if line.made - line.confirmed == WINDOW or status.words[IS_LAST]:
        return False
    if ticks_diff(ticks_ms(), status.sent_at) < status.EVERY_MS:
        if outbox.make_frame():
            return True
        if log.is_open:
            return False
        status.words[IS_LAST] = 1
    status.report()
    return True


def _stop() -> None:
    global _is_on
    _is_on = log.is_open = False
    _timer.deinit()
    kbd_intr(_CTRL_C)
    class_hook.taps.clear()
    if kernel_tap.tapped:
        kernel_tap.tapped.run = kernel_tap.plain_run
        kernel_tap.tapped.trace = None
    if HAS_PANEL:
        button_tap.hold(0)


watching = Watching()
