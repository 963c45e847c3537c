"""How long presses take on the emulated Pico, in menus and in the busiest moments of a game."""

import random
from contextlib import closing
from pathlib import Path
from statistics import median

from host_sim.errors import ToolError
from host_sim.simulator import load_firmware
from tools.bench.rig import HALF_FULL
from tools.bench.rival import SimulatedRival
from tools.bench.session import Session, session

Times = dict[str, list[float]]

_STEERING = ("left", "rotate", "right", "right", "rotate", "left", "rotate")
_FRAME_MS = 23.2
_MEETING_MS = 2500  # for two boards to find each other and count down
_WELL = "/".join(["xxx....xxx"] * 10)
_AFTER_A_LOCK_MS = (0.5, 2, 4, 6, 9, 12)
_AFTER_A_CLEAR_MS = (
    1,
    4,
    8,
    203,
    206,
    243,
    246,
)  # repainted at 200, and a piece at 240


def _changes_of_screen(board: Session, moves: Times) -> dict[str, float]:
    """From the Menu, by its buttons, to five screens and back. A game is saved."""
    times = {}

    def move(screen: str, button: str, count: int) -> None:
        moves.setdefault(screen, []).extend(board.timed_tap(button) for _ in range(count))

    move("Menu", "right", 2)
    times["Setting"] = board.timed_tap("rotate")
    move("Setting", "left", 4)
    move("Setting", "right", 3)
    times["Menu"] = board.timed_tap("rotate")
    move("Menu", "right", 3)
    times["Charts"] = board.timed_tap("rotate")
    board.show("menu")
    move("Menu", "left", 1)
    times["Mode"] = board.timed_tap("rotate")
    move("Mode", "right", 3)
    board.show("menu")
    times["Game"] = board.timed_tap("rotate")
    board.pico.run(1200)
    board.next_tick_ms()
    board.pico.run(50)
    times["Pause"] = board.timed_tap("pause")
    move("Pause", "right", 2)
    board.show("menu")
    return times


def screens(image: Path, baseline: bool) -> tuple[Times, dict[str, float], dict[str, float]]:
    """Moves in each menu, and changes of screen: the first time, and the second."""
    board = session(image, baseline)
    moves: Times = {}
    first = _changes_of_screen(board, moves)
    del first["Menu"]  # it was shown at power-on
    return moves, first, _changes_of_screen(board, moves)


def _next_picture(board: Session, after_ms: float) -> float:
    """The time at which it is whole, on a screen that never stays still."""
    pico = board.pico
    pico.run_until(lambda: after_ms < pico.change_times[-1] < pico.now_ms() - 15, 3000, "picture")
    return pico.change_times[-1]


def _into_a_match(board: Session, name: str) -> dict[str, float]:
    pressed = board.pico.now_ms()
    board.pico.tap("rotate", 20, 0)
    loading = _next_picture(board, pressed)
    ready = _next_picture(board, loading)
    return {f"{name}: the first change": loading - pressed, f"{name}: ready": ready - pressed}


def rare_screens(image: Path, baseline: bool) -> dict[str, float]:
    """The first change to the screens that `screens` leaves out."""
    board = Session(image, baseline)  # of its own, which has shown none of them
    place_of = load_firmware("firmware.game.rules").RULE_NAMES.index
    board.show("setting")
    for _ in range(2):
        board.timed_tap("left")
    times = {"Help": board.timed_tap("rotate")}
    board.show("mode", place_of("duel"))
    times["the duel's strength"] = board.timed_tap("rotate")
    times |= _into_a_match(board, "the duel")
    board.show("mode", place_of("versus"))
    return times | _into_a_match(board, "versus")


def steer(board: Session, tick_ms: int = 500) -> Times:
    """36 presses. One in six comes in the 4 ms after a tick, while its fall is being drawn."""
    pico, first_tick, chance = board.pico, board.next_tick_ms(), random.Random(1)
    times: Times = {"move": [], "turn": []}
    for index in range(1, 37):
        tick, slot = divmod(index, 6)
        pico.run(first_tick + tick * tick_ms + slot * 80 + chance.uniform(0, 4) - pico.now_ms())
        button = _STEERING[index % len(_STEERING)]
        took_ms = board.timed(lambda: pico.tap(button, 20, 45), button)  # noqa: B023
        times["turn" if button == "rotate" else "move"].append(took_ms)
    return times


def _answer_ms(board: Session, button: str) -> float:
    """To the mark of stage.py, since other pixels go on changing."""
    pico = board.pico
    pressed, seen = pico.now_ms(), len(board.mark_times)
    pico.set_button(button, True)
    pico.run(20)
    pico.run_until(lambda: board.mark_times[seen:], 500, f"answer to {button}")
    pico.tap(button, 0, 30)
    answered = board.mark_times[seen]
    if board.baseline:  # which has only drawn by then, and sends the frame next
        changes = [time for time in pico.change_times[-3000:] if time > answered]
        answered = max((t for t in changes if t < changes[0] + _FRAME_MS), default=answered)
    return answered - pressed


def _after_drops(board: Session, delays_ms: tuple[float, ...], scene: str) -> list[float]:
    times = []
    for index, delay_ms in enumerate(delays_ms):
        board.do(scene)
        board.pico.run(120)
        board.pico.set_button("hard", True)
        board.pico.run(delay_ms)
        times.append(_answer_ms(board, _STEERING[index % len(_STEERING)]))
        board.pico.tap("hard", 0, max(300 - delay_ms, 20))
    return times


def _at_random(board: Session) -> list[float]:
    chance, times = random.Random(3), []
    for index in range(21):
        board.pico.run(chance.uniform(0, 20))
        times.append(_answer_ms(board, _STEERING[index % len(_STEERING)]))
    return times


def _hard_drops(board: Session) -> float:
    times = []
    for _ in range(3):
        board.do(f"lay({HALF_FULL!r}, 'T')")
        board.next_tick_ms()
        board.pico.run(100)
        times.append(board.timed(lambda: board.pico.tap("hard", 20, 150), "a hard drop"))
    return median(times)


def _in_a_match(board: Session, rules: str) -> Times:
    board.do(f"mark_answers(); lay({HALF_FULL!r}, 'T')")
    at_random = _at_random(board)
    rising = _after_drops(board, _AFTER_A_LOCK_MS, f"lay({HALF_FULL!r}, 'T', 0, 2)")
    if board.do("stop_marking(); print(repr(ui.navigator.name))") != "game":
        raise ToolError(f"{rules} ended before its presses had been made")
    return {f"{rules}, at random moments": at_random, f"{rules}, as garbage rises": rising}


def games(image: Path, baseline: bool) -> tuple[Times, float]:
    """Presses in each kind of busy moment, and the median of hard drops."""
    board = session(image, baseline)
    half_full = f"lay({HALF_FULL!r}, 'T'"
    board.play("modern", HALF_FULL, "T")
    hard_drop_ms = _hard_drops(board)
    board.do(f"mark_answers(); {half_full})")
    times = {"modern, at random moments": _at_random(board)}
    times["after a lock"] = _after_drops(board, _AFTER_A_LOCK_MS, half_full + ")")
    times["in a clear to a new level"] = _after_drops(
        board, _AFTER_A_CLEAR_MS, f"lay({_WELL!r}, 'I', 9)"
    )
    board.do("lay('', 'T', 190)")
    board.pico.tap("hard", 20, 50)
    times["at level 20"] = _at_random(board)
    board.play("duel", HALF_FULL, "T")
    times |= _in_a_match(board, "duel")
    with closing(SimulatedRival(board.pico)):
        board.begin("versus")
        board.pico.run(_MEETING_MS)
        times |= _in_a_match(board, "versus")
        board.show("menu")
    return times, hard_drop_ms
