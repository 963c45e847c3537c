"""A paused game as plain data, and back. docs/saves.md describes the keys."""

from micropython import const

from firmware.game.board import STRIDE
from firmware.game.manager import Manager
from firmware.game.phases import PAUSE
from firmware.game.pieces import LETTERS
from firmware.game.rules import rules_named

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# For a snapshot of release 1.0, which has none of these.
NO_LANDING = (-1, 0, 0, 0)
NO_COUNTS = (1, 0, 0, 0)


def take_snapshot(manager: Manager) -> "dict[str, Any]":
    board, block, state = manager.board, manager.block, manager.state
    dealer = block.dealer
    stack = [
        "".join([LETTERS[kind] for kind in board.cells[row * STRIDE : row * STRIDE + board.width]])
        for row in range(board.top_row(), board.floor)
    ]
    snapshot = {
        "rules": manager.rules.name,
        "result": manager.result(),
        "setup": [manager.speed, board.width, board.height],
        "stack": "/".join(stack),
        "piece": [block.kind, block.position, block.origin],
        "flags": [block.turned_last, block.hold_used, block.locked_out, state.back_to_back],
        "held": block.held,
        "next": list(dealer.upcoming),
        "dealer": [dealer.first, dealer.second, dealer.bag],
        "totals": [state.score, state.lines, state.clears_in_a_row, state.played_ms()],
        "waits": list(manager.waits_ms),
        "landing": [
            block.lowest_row,
            block.delay_restarts,
            int(block.touched_down),
            int(block.took_fifth_kick),
        ],
        "counts": [state.first_level, state.pieces, state.fours, state.t_spins],
    }
    if manager.garbage:
        snapshot["garbage"] = manager.garbage.as_list()
    return snapshot


def restore_snapshot(manager: Manager, snapshot: "dict[str, Any]") -> None:
    """Bring a game back, paused."""
    board, block, state = manager.board, manager.block, manager.state
    rules = rules_named(snapshot["rules"])
    speed, width, height = snapshot["setup"]
    manager.choose(rules, 0, speed, width, height)
    manager.waits_ms = snapshot.get("waits", manager.waits_ms)
    board.setup(width, height)
    _lay_stack(manager, snapshot["stack"])
    block.setup(rules, 0)
    block.place(*snapshot["piece"])
    block.held = snapshot["held"]
    dealer = block.dealer
    dealer.upcoming = list(snapshot["next"])
    dealer.first, dealer.second, dealer.bag = snapshot["dealer"]
    block.lowest_row, block.delay_restarts, block.touched_down, block.took_fifth_kick = (
        snapshot.get("landing", NO_LANDING)
    )
    counts = snapshot.get("counts", NO_COUNTS)
    state.setup(rules, speed, counts[0])
    _, state.pieces, state.fours, state.t_spins = counts
    state.score, state.lines, state.clears_in_a_row, state.banked_ms = snapshot["totals"]
    block.turned_last, block.hold_used, block.locked_out, state.back_to_back = snapshot["flags"]
    if manager.garbage:
        manager.garbage.restore(snapshot.get("garbage", [1, 0]))
        state.garbage_left = manager.garbage.rows_on_field()
    state.update_level()
    state.enter(PAUSE)


def _lay_stack(manager: Manager, stack: str) -> None:
    """Put rows such as "T........./TT..xxxxxx" on the floor, the upper one first."""
    rows = stack.split("/")
    for row, letters in enumerate(rows, manager.board.floor - len(rows)):
        for column, letter in enumerate(letters):
            if letter != ".":
                manager.board.put(row * STRIDE + column, LETTERS.index(letter))
