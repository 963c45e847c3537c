"""`tetris run`: plays a script in virtual time."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from host_sim.errors import InputError, ToolError
from host_sim.front_ends.picture import enlarged, panel_mask
from host_sim.scripting.film import MOST_FRAMES, Film
from host_sim.scripting.script import SCRIPT_LIMIT_KIB, parse_script
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.scripting.trace_report import TraceReport
from host_sim.simulator import Simulator
from host_sim.tracing import watch
from host_sim.user_text import read_user_text

GIF_SCALE = 4


def run_script(
    simulator: Simulator,
    script: str,
    trace: bool | TraceReport = False,
    gif: Path | None = None,
    scale: int | None = None,
    tinted: bool = False,
) -> None:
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

    def output(word: str, argument: Any) -> None:
        if word == "state":
            print(json.dumps(argument))
        else:
            Path(argument).parent.mkdir(parents=True, exist_ok=True)
            enlarged(panel_mask(simulator, turned=False), scale or 1).save(argument, "PNG")

    player = ScriptPlayer(simulator, output)
    if report:
        watch(simulator, report.take)
    crashed = False

    def noting_crashes(director: Iterator[int]) -> Iterator[int]:
        """Only a step of the script can end the crash screen, so none goes by unseen."""
        nonlocal crashed
        crashed = player.probe.has_crashed()
        for wait_ms in director:
            yield wait_ms
            crashed = crashed or player.probe.has_crashed()

    film = Film(simulator, tinted)
    try:
        director = noting_crashes(player.play(player.prepare(parse_script(text))))
        simulator.run(film.of(director) if gif else director)
    except InputError as error:
        raise InputError(f"{name}, {error}") from None
    if report:
        report.finish()
    if gif:
        film.save(gif, scale or GIF_SCALE)
        if film.cut_short:
            print(f"{gif} ends early: a film holds {MOST_FRAMES} pictures", file=sys.stderr)
    if crashed or simulator.uncaught or player.probe.has_crashed():
        raise ToolError(f"{simulator.main or 'the firmware'} crashed; its traceback is above")
