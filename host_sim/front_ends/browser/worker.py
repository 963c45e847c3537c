"""Joins the board to the JavaScript of its worker, which provides the module `page`."""

import io
import json
import sys

from page import say, send, suspend  # type: ignore[import-not-found]
from uctypes import addressof  # type: ignore[import-not-found]

from host_sim.front_ends.browser.board import PageBoard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _exchange(news: "dict[str, Any]", wait_ms: float, quiet_ms: int) -> "list[list[Any]]":
    pixels = news["panel"].pop("pixels") if "panel" in news else None
    send(json.dumps(news) if news else "", wait_ms, quiet_ms, addressof(pixels) if pixels else 0)
    orders = suspend()
    return json.loads(orders) if orders else []


def run(setup: str) -> None:
    """It returns only if the simulator itself fails."""
    del sys.modules["page"]  # a board has none
    try:
        board = PageBoard(json.loads(setup), _exchange)
        board.simulator.console = say
        board.run()
    except BaseException as error:
        stream = io.StringIO()
        sys.print_exception(error, stream)  # type: ignore[attr-defined]
        say(stream.getvalue())
