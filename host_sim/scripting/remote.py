"""`tetris run --micropython`, as it runs on MicroPython. tools/micropython_run.py starts it.

Each line that it prints is a message in JSON: a word, and then its arguments.
"""

import json
import sys
from binascii import hexlify

from host_sim.errors import ToolError
from host_sim.hardware.oled_chip import OledChip
from host_sim.hardware.sh1107_chip import Sh1107Chip
from host_sim.loading.board_heap import BoardHeap
from host_sim.loading.own_files import MOUNT_POINT
from host_sim.scripting.directors import CrashWatch, in_frames
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.scripting.tracing import Dispatch, watch
from host_sim.simulator import Simulator
from host_sim.stand_ins.flash import Flash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_pc_output, _pc_input = sys.stdout, sys.stdin


def _send(*message: object) -> None:
    _pc_output.write(json.dumps(message) + "\n")


def _plain_attributes(thing: object) -> "dict[str, Any]":
    return {
        name: value for name, value in thing.__dict__.items() if type(value) in (int, bool, str)
    }


def _numbers_in(names: "dict[str, Any]", depth: int = 2) -> "dict[str, Any]":
    """Also those of the modules and classes among these names."""
    numbers: dict[str, Any] = {}
    for name, value in names.items():
        if type(value) is int:
            numbers[name] = value
        elif depth > 1 and type(value) in (type, type(json)):
            numbers[name] = _numbers_in(value.__dict__, depth - 1)
    return numbers


class _AskedNames:
    """The names of a program's tasks and signals. Only the PC can parse its source for them."""

    def __init__(self, simulator: Simulator) -> None:
        self._loader = simulator.loader
        self._known: dict[tuple[int, ...], str] = {}

    def task(self, task: int) -> str:
        return self._ask(task)

    def signal(self, task: int, signal: int) -> str:
        return self._ask(task, signal)

    def _ask(self, *numbers: int) -> str:
        if numbers not in self._known:
            modules = [("__main__", self._loader.program_names)]
            for name in sorted(sys.modules):
                module = sys.modules[name]
                if type(module) is type(json):
                    is_own = getattr(module, "__file__", "").startswith(MOUNT_POINT)
                    if is_own or name.split(".")[-1] == "signals":
                        modules.append((name, module.__dict__))
            for name, names in modules:
                path = names.get("__file__", "").replace(MOUNT_POINT + "/", "")
                _send("module", name, path, _numbers_in(names))
            _send("name", numbers)
            self._known[numbers] = _pc_input.readline().strip()
        return self._known[numbers]


class _Run:
    def __init__(self, job: "dict[str, Any]") -> None:
        flash, panel = Flash(job["flash"]), None
        if job["panel"]:
            chip, address, offset, columns, acknowledges = job["panel"]
            panel = (
                Sh1107Chip(address)
                if chip == "sh1107"
                else OledChip(chip, address, offset, columns)
            )
            panel.acknowledges = acknowledges
        simulator = Simulator(
            job["board"], panel, job["config"], flash, job["seed"], main=job["main"]
        )
        if simulator.own:
            simulator.own.staged_data = job["data"]
        self._job, self._simulator = job, simulator
        self._heap = heap = BoardHeap(job["heap"])
        if simulator.own:
            simulator.own.advice.give = heap.lending(simulator.own.advice.give)  # type: ignore[method-assign]
            simulator.own.power_off = heap.lending(simulator.own.power_off)  # type: ignore[method-assign]
        self._changes_sent = -1
        self._plain_report = simulator.report
        simulator.console = heap.lending(lambda text: _send("say", text))
        simulator.power_on = heap.lending(simulator.power_on)  # type: ignore[method-assign]
        simulator.report = simulator.clock.on_handler_error = heap.lending(self._report)  # type: ignore[method-assign]
        if job["trace"]:
            watch(simulator, heap.lending(self._trace), _AskedNames)
        simulator.before_boot.append(self._fit_heap)

    def play(self) -> None:
        simulator, job = self._simulator, self._job
        player, crashes = ScriptPlayer(simulator, self._output), CrashWatch([simulator])
        director = crashes.over(player.play(player.prepare(job["steps"])))
        director = in_frames(director, self._frame if job["film"] else lambda: None)
        try:
            simulator.run(self._heap.weighing(director))
        except ToolError as error:
            self._heap.lending(_send)("error", error.exit_status, str(error))
        else:
            self._heap.lending(lambda: _send("end", crashes.has_crashed(), self._heap.peak()))()

    def _fit_heap(self) -> None:
        sys.modules["gc"] = self._heap.gc_module()  # type: ignore[assignment]
        heap, loader = self._heap, self._simulator.loader
        heap.cut_down()
        loader.close = heap.lending(loader.close)

    def _report(self, error: BaseException) -> None:
        # A failed allocation has just collected the garbage. What is left was in use.
        self._heap.weigh(collect=not isinstance(error, MemoryError))
        self._plain_report(error)

    def _trace(self, each: Dispatch) -> None:
        _send("dispatch", each.task, each.signal, each.value, each.sender, each.line)

    def _output(self, word: str, argument: object) -> None:
        if word == "shot":
            self._send_panel()
        _send("output", word, argument)

    def _frame(self) -> None:
        self._send_panel()
        _send("frame")

    def _send_panel(self) -> None:
        panel = self._simulator.panel
        if panel.changes != self._changes_sent:
            self._changes_sent = panel.changes
            ram = hexlify(panel.ram).decode()
            _send("panel", ram, _plain_attributes(panel), _plain_attributes(panel.scroll))


def play(job: "dict[str, Any]") -> "list[str]":
    _Run(job).play()
    return ["done"]
