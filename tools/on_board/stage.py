"""Sets scenes for the benchmark, from the REPL of the emulated Pico. `go` lets the game run on."""

import gc

from machine import Pin

from firmware import start
from firmware.system.heap import Heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HARD_DROP_BUTTON, _PAUSE_BUTTON = 4, 7
_HARD_DROP_PIN, _PAUSE_PIN, _MARK_PIN = 13, 14, 22
_STRIDE = 32
_KINDS = ".IOTSZJLx"

app: "Any" = start.app
ui = app.ui
_mark: "Any" = Pin(_MARK_PIN, Pin.OUT)
_is_pressed = False


def wire() -> None:
    """Open the buttons that Ctrl-C has closed, with one more each for a hard drop and pause."""
    buttons = app.buttons
    buttons._pins[_HARD_DROP_BUTTON] = Pin(_HARD_DROP_PIN, Pin.IN, Pin.PULL_UP)
    buttons._pins[_PAUSE_BUTTON] = Pin(_PAUSE_PIN, Pin.IN, Pin.PULL_UP)
    for button, pin in enumerate(buttons._pins):
        if pin:
            buttons._watch(button, pin)
    ui.saves.settings.update(seen_controls=1, strength=5)


def go() -> None:
    Heap.has_gaps = True  # the REPL has left some
    app.run()


def play(rules: int, turns: int) -> None:
    """Begin a game, as far as READY."""
    ui.saves.settings["turns"] = turns
    ui.apply_view()
    ui.navigator.show("game", rules)
    app.kernel.run()


def lay(stack: str, piece: str, lines: int = 0, garbage: int = 0) -> None:
    """Replace the stack, and the pieces to come. `lines` sets the level."""
    manager = app.manager
    board, state = manager.board, manager.state
    board.setup(10, 20)
    rows = stack.split("/") if stack else []
    for row, cells in enumerate(rows):
        for column, letter in enumerate(cells):
            if letter != ".":
                board.put((board.floor - len(rows) + row) * _STRIDE + column, _KINDS.index(letter))
    kind = _KINDS.index(piece)
    manager.block.dealer.upcoming[:] = [kind] * 4
    if manager.block.kind:
        manager.block.spawn(kind)
    state.lines = lines
    state.update_level()
    if garbage:
        manager.garbage.add(garbage)
    ui.navigator.current.field.paint_stack()


def mark_answers() -> None:
    """Toggle a pin once a steering press has been handled and the piece has been sent."""
    gestures, field = ui.gestures, ui.navigator.current.field
    draw_piece = field.draw_piece

    def press(button: int) -> None:
        global _is_pressed
        _is_pressed = button != _HARD_DROP_BUTTON
        type(gestures)._press(gestures, button)

    def draw_and_mark() -> None:
        global _is_pressed
        draw_piece()
        if _is_pressed:
            _is_pressed = False
            _mark.toggle()

    gestures._press, field.draw_piece = press, draw_and_mark


def stop_marking() -> None:
    del ui.gestures._press


def live_bytes() -> int:
    gc.collect()
    return gc.mem_alloc()
