"""Lets the PC press the buttons, wired or not, and times each press until its pixels."""

from collections import deque
from time import ticks_diff, ticks_ms, ticks_us

from tools.on_board.watch import class_hook, log, panel_copy
from tools.on_board.watch.protocol import ANSWERED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_EDGES = 64


class TimedEdges(deque):  # type: ignore[type-arg]
    """Takes the place of `Buttons.edges`. A hard interrupt calls `append`."""

    def append(self, edge: int) -> None:
        global pressed_at
        super().append(edge)
        if edge & 1 and pressed_at < 0:
            pressed_at = panel_copy.written_at = ticks_us()


edges = TimedEdges((), _MOST_EDGES)
pressed_at: "Any" = -1  # or the first press that the program has not finished with
_held = 0  # by the PC, one bit for each
_buttons = None
_plain_is_closed: "Any" = None


def hold(held: int) -> None:
    """Make the edges that an interrupt would."""
    global _held
    button = 0
    while held != _held:
        if (held ^ _held) >> button & 1:
            _held ^= 1 << button
            now = ticks_ms() & 0xFFFFFF  # type: ignore[operator]
            edges.append(now << 5 | button << 1 | held >> button & 1)
        button += 1


def note_answer() -> None:
    """The program is about to rest, so the press has had all of its pixels, if any."""
    global pressed_at
    took_us = ticks_diff(panel_copy.written_at, pressed_at)
    pressed_at = -1
    if took_us > 0 and log.admits(False):
        log.note(ANSWERED, took_us)


def _attach(buttons_class: "Any") -> None:
    global _plain_is_closed
    _plain_is_closed = buttons_class.is_closed
    buttons_class.is_closed = _is_closed


def _is_closed(buttons: "Any", button: int) -> "Any":
    if buttons is not _buttons:
        _meet(buttons)
    return _plain_is_closed(buttons, button) or _held >> button & 1 == 1


def _meet(buttons: "Any") -> None:
    """Its constructor reads a pin before it gives `edges` to the first interrupt."""
    global _buttons
    _buttons = buttons
    for name, part in buttons.__dict__.items():
        if type(part) is deque:
            setattr(buttons, name, edges)


class_hook.taps["is_closed"] = _attach
