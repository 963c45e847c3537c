"""Joins the board to the JavaScript of its worker, which provides the module `page`."""

import io
import json
import sys
import time

from page import say, send, suspend  # type: ignore[import-not-found]
from uctypes import addressof  # type: ignore[import-not-found]

from host_sim.front_ends.browser.board import PageBoard
from host_sim.front_ends.browser.keeping_up import KeepingUp
from host_sim.hardware.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_time: "Any" = time  # MicroPython's, with ticks
_DIRECTOR_CALLS = 20  # how deep its calls go, with some to spare


class _Page:
    def __init__(self) -> None:
        self.keeping_up: KeepingUp | None = None
        self._resumed_ms = _time.ticks_ms()

    def exchange(self, news: "dict[str, Any]", wait_ms: float, quiet_ms: int) -> "list[list[Any]]":
        pixels = news["panel"].pop("pixels") if "panel" in news else None
        send(
            json.dumps(news) if news else "", wait_ms, quiet_ms, addressof(pixels) if pixels else 0
        )
        if self.keeping_up and wait_ms > 0:  # a script has no pace, and stays exact
            worked_ms = _time.ticks_diff(_time.ticks_ms(), self._resumed_ms)
            self.keeping_up.note_slice(worked_ms, wait_ms)
        orders = suspend()
        self._resumed_ms = _time.ticks_ms()
        return json.loads(orders) if orders else []


def _use_stack(calls: int) -> None:
    if calls:
        _use_stack(calls - 1)


def _keep_stack_for_director(clock: Clock) -> None:
    """It runs on top of the program's calls. A recursion must fail before, as the program's."""
    advance = clock.advance

    def advance_with_room(end_us: int, idle: bool) -> bool:
        _use_stack(_DIRECTOR_CALLS)
        return advance(end_us, idle)

    clock.advance = advance_with_room  # type: ignore[method-assign]


def run(setup: str) -> None:
    """It returns only if the simulator itself fails."""
    del sys.modules["page"]  # a board has none
    try:
        page = _Page()
        board = PageBoard(json.loads(setup), page.exchange)
        board.simulator.console = say
        if board.simulator.main:
            page.keeping_up = KeepingUp(board.simulator.clock)
            _keep_stack_for_director(board.simulator.clock)
        board.run()
    except BaseException as error:
        stream = io.StringIO()
        sys.print_exception(error, stream)  # type: ignore[attr-defined]
        say(stream.getvalue())
