"""Tells the PC which screen shows, and for a recording how each game begins and how it stands."""

import json
import sys
from binascii import hexlify

from firmware.game.signals import (
    GAME_RESTORE,
    SCREEN_GAME_PAUSED,
    TASK_SCREEN,
    TASK_STATE,
    TT_GAME_RESET,
    TT_GAME_STATE_SETUP,
)
from firmware.gui.signals import SCREEN_ENTRY
from tools.on_board.watch import kernel_tap, log
from tools.on_board.watch.choices import RECORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STRIDE = 32
_HIDDEN_ROWS = 4
_TOPICS = {TASK_SCREEN << 8 | SCREEN_ENTRY: "screen"}
if RECORDS:
    _TOPICS[TASK_STATE << 8 | TT_GAME_STATE_SETUP] = "new"
    _TOPICS[TASK_STATE << 8 | GAME_RESTORE] = "saved"
    _TOPICS[TASK_SCREEN << 8 | SCREEN_GAME_PAUSED] = "paused"
    _TOPICS[TASK_SCREEN << 8 | TT_GAME_RESET] = "over"


def _tell(topic: str) -> None:
    app = getattr(sys.modules.get("firmware.start"), "app", None)
    try:
        if app and log.is_open:
            log.write(json.dumps((topic, _facts(app, topic))).encode(), True)
    except (MemoryError, RuntimeError):  # no heap, or no stack
        log.drop(True)


def _facts(app: "Any", topic: str) -> object:
    manager, saves = app.manager, app.ui.saves
    if topic == "screen":
        return app.ui.navigator.name
    if topic == "new":
        return manager.rules.name, manager.seed, saves.settings
    if topic == "saved":
        return saves.paused_game(), saves.settings
    board, rows = manager.board, []
    for row in range(_HIDDEN_ROWS, board.floor):
        rows.append(hexlify(board.cells[row * _STRIDE : row * _STRIDE + board.width]))
    return manager.state.score, manager.state.lines, rows


kernel_tap.topics = _TOPICS
kernel_tap.tell = _tell
