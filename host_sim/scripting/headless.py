"""`tetris run`: plays a script in virtual time."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from host_sim.errors import InputError, ToolError
from host_sim.front_ends.picture import enlarged, panel_mask
from host_sim.pc_files import naming_in_errors
from host_sim.scripting.directors import CrashWatch
from host_sim.scripting.film import MOST_FRAMES, Film
from host_sim.scripting.pair_player import PairPlayer
from host_sim.scripting.script import SCRIPT_LIMIT_KIB, Step, parse_script
from host_sim.scripting.script_player import ScriptPlayer, check_one_board
from host_sim.scripting.trace_report import TraceReport
from host_sim.scripting.tracing import watch
from host_sim.simulator import Simulator
from host_sim.user_text import read_user_text

GIF_SCALE = 4


@dataclass
class Outputs:
    """Where the results of a script go."""

    write: Callable[[Simulator, str, Any], None]  # for `state` and `shot`
    report: TraceReport | None
    film: Film | None


def run_script(
    simulator: Simulator,
    script: str,
    trace: bool | TraceReport = False,
    gif: Path | None = None,
    scale: int | None = None,
    tinted: bool = False,
    second: Simulator | None = None,
    play: Callable[[list[Step], Outputs], bool] | None = None,
) -> None:
    """With a `second` board, the two have their links wired together.

    `play` plays the steps somewhere else, and returns whether the board crashed.
    """
    text = read_user_text(script, SCRIPT_LIMIT_KIB)
    name = "standard input" if script == "-" else script
    report = trace if isinstance(trace, TraceReport) else TraceReport() if trace else None
    for path in (gif, report.mermaid if report else None):
        if path and (path.is_dir() or not path.parent.is_dir()):
            raise InputError(f"{path} cannot be written: it must be a file in a folder that exists")
        if path and path.resolve() in [
            Path(own).resolve() for own in (script, simulator.main or "")
        ]:
            raise InputError(f"{path} would be overwritten; give the output another name")

    faults: list[str] = []

    def output(board: Simulator, word: str, argument: Any) -> None:
        if word == "state":
            print(json.dumps(argument, sort_keys=True))  # MicroPython keeps no order
        elif word in ("gap", "expect"):
            faults.append(f"{name} is not whole: {argument}" if word == "gap" else argument)
        else:
            Path(argument).parent.mkdir(parents=True, exist_ok=True)
            with naming_in_errors(argument):
                enlarged(panel_mask(board, turned=False), scale or 1).save(argument, "PNG")

    film = Film(simulator, tinted, second) if gif else None
    try:
        steps = parse_script(text)
        if not second:
            _refuse_steps_of_two_boards(steps)
        play = play or partial(_play_here, simulator, second)
        crashed = play(steps, Outputs(output, report, film))
    except InputError as error:
        raise InputError(f"{name}, {error}") from None
    if report:
        report.finish()
    if gif and film:
        film.save(gif, scale or GIF_SCALE)
        if film.cut_short:
            print(f"{gif} ends early: a film holds {MOST_FRAMES} pictures", file=sys.stderr)
    if crashed:
        raise ToolError(f"{simulator.main or 'the firmware'} crashed; its traceback is above")
    if faults:
        raise ToolError("\n".join(faults))


def _play_here(
    simulator: Simulator, second: Simulator | None, steps: list[Step], outputs: Outputs
) -> bool:
    boards = [simulator, second] if second else [simulator]
    player: PairPlayer | ScriptPlayer = (
        PairPlayer(simulator, second, outputs.write)
        if second
        else ScriptPlayer(simulator, partial(outputs.write, simulator))
    )
    for number, board in enumerate(boards, 1):
        if outputs.report:
            watch(board, partial(outputs.report.take, board=number if second else 0))
    crashes = CrashWatch(boards)
    director = crashes.over(player.play(player.prepare(steps)))
    runner = player if isinstance(player, PairPlayer) else simulator
    runner.run(outputs.film.of(director) if outputs.film else director)
    return crashes.has_crashed()


def _refuse_steps_of_two_boards(steps: list[Step]) -> None:
    for number, word, argument in steps:
        try:
            check_one_board(word, argument)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
