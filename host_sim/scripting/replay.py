"""Replays a game that was played on a real board. It runs on MicroPython too.

A board's timing is not the simulator's. So the game's three tasks are cut off from the screen, the
gestures and the timers, and get only what those sent them on the board, in the same order.
"""

from host_sim.errors import InputError
from host_sim.hardware.clock import UNTIL_IDLE
from host_sim.scripting.probe import Probe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

# From firmware/game/signals.py and firmware/ui/signals.py, which only a board can import.
_GAME_TASKS = (1, 2, 3)
_SETUPS = (10, 30, 40)
_TICK = (0, 1)
_GAME_RESTORE = 50
_PAUSED_GAME = -2
_NEVER_MS = 1 << 28


def take_step(
    probe: Probe, word: str, argument: "Any", output: "Callable[[str, Any], None]"
) -> "Iterator[int]":
    yield UNTIL_IDLE
    while probe.app() and probe.app().kernel.list_messages():
        yield 1
        yield UNTIL_IDLE
    app = probe.app()
    if app is None:  # it has crashed, perhaps as the board did
        return
    if word == "expect":
        _compare(probe.state(), argument, output)
        return
    if not hasattr(app, "set_timer_freely"):
        _cut_off_game(app)
    if word == "signal":
        for task, signal, value, sender in argument:
            _send(app, task, signal, value, sender)
    elif argument == "paused":
        app.ui.navigator.show("game", _PAUSED_GAME)
    else:
        app.ui.navigator.show("game", probe.find("RULE_NAMES").index(argument))


def _cut_off_game(app: "Any") -> None:
    post = app.kernel.post
    set_timer = app.set_timer_freely = app.timers.set

    def post_only_setups(task: int, signal: int, value: int = 0) -> None:
        if signal in _SETUPS:
            post(task, signal, value)

    def hold_timer(task: int, signal: int, delay_ms: int, period_ms: int = 0) -> None:
        """It runs, since the tasks ask whether it does, but it never comes due."""
        is_held = task in _GAME_TASKS or (task, signal) == _TICK
        set_timer(task, signal, _NEVER_MS if is_held else delay_ms, period_ms)

    app.ui.game._post = post_only_setups
    app.timers.set = hold_timer
    app.ui.navigator.idle_screen = ""  # Standby would play a game of its own
    app.loop.ask_every_ms = 1


def _send(app: "Any", task: int, signal: int, value: int, sender: int) -> None:
    kernel = app.kernel
    if signal == _GAME_RESTORE:
        app.manager.snapshot = app.ui.saves.paused_game()
        if not app.manager.snapshot:
            raise InputError("there is no paused game to restore")
    if app.timers.is_running(task, signal):
        app.set_timer_freely(task, signal, 0)
        app.timers.post_due()
    elif hasattr(kernel, "senders"):
        kernel.senders._call_as(sender, kernel.post, (task, signal, value), {})
    else:
        kernel.post(task, signal, value)


def without_empty_rows(rows: "list[str]") -> str:
    """A stack as `expect` takes it."""
    while rows and not rows[0].strip("."):
        rows = rows[1:]
    return "/".join(rows)


def _compare(
    state: "dict[str, Any]", expected: "Any", output: "Callable[[str, Any], None]"
) -> None:
    found = (state["score"], state["lines"], without_empty_rows(state["stack"]))
    for name, here, there in zip(("score", "lines", "stack"), found, expected):  # noqa: B905
        if here != there:
            output(
                "expect",
                "at %d ms the replay differs from the board in its %s: %s here, and %s there"
                % (state["time_ms"], name, here, there),
            )
