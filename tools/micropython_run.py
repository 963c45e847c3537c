"""`tetris run --micropython`, on the PC. host_sim/scripting/remote.py is the other side."""

import ast
import json
import sys
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

from host_sim.errors import InputError, ToolError
from host_sim.hardware.boards import BOARDS
from host_sim.loading.board_heap import GROWTH
from host_sim.loading.cpython_loader import root_folder, startup_file
from host_sim.scripting.headless import Outputs
from host_sim.scripting.script import Step
from host_sim.scripting.signal_names import SignalNames
from host_sim.scripting.tracing import Dispatch
from host_sim.simulator import Simulator
from tools import unix_port
from tools.building.build import possible_builds
from tools.building.compiler import compile_each
from tools.building.disk_cache import remembered
from tools.building.sources import read_sources

SMALLEST_HEAP_KIB, LARGEST_HEAP_KIB = 16, 16_384
_SIMULATOR_KIB = 1500  # with room to compile it; what it does not take is filled
_BYTES_PER_CHARACTER = 24  # that a script takes once it is read from JSON


def _plain_firmware() -> dict[str, bytes]:
    root = root_folder()
    code = remembered(("plain", read_sources(root).texts), lambda: compile_each(root))
    return code | {name: startup_file(name).read_bytes() for name in ("boot.py", "main.py")}


def _module_of(name: str, numbers: dict[str, Any]) -> ModuleType:
    module = ModuleType(name)
    for key, value in numbers.items():
        setattr(module, key, _module_of(key, value) if isinstance(value, dict) else value)
    return module


def _hidden_constants(path: str) -> dict[str, int]:
    """MicroPython's compiler keeps no trace of `_NAME = const(1)`."""
    found = {}
    for node in ast.parse(Path(path).read_bytes()).body:
        match node:
            case ast.Assign(
                [ast.Name(name)], ast.Call(ast.Name("const"), [ast.Constant(int(value))])
            ):
                found[name] = value
    return found


class MicroPythonRun:
    """The simulator given to it stays off. It describes the board, and mirrors the panel."""

    def __init__(self, simulator: Simulator, heap_kib: int | None = None) -> None:
        self._simulator, self._heap_kib = simulator, heap_kib
        self._modules: dict[str, ModuleType] = {}

    def play(self, steps: list[Step], outputs: Outputs) -> bool:
        """For `run_script`. Return whether it crashed."""
        micropython = unix_port.require_micropython()
        files, heap = self._firmware_and_heap(outputs.report is not None)
        with tempfile.TemporaryDirectory() as scratch:  # files in memory would take the heap
            job = self._job(steps, outputs, heap, self._simulator.flash.folder or scratch)
            total_kib = (int(heap * GROWTH) + _BYTES_PER_CHARACTER * len(json.dumps(job))) // 1024
            name, heap_kib = "host_sim.scripting.remote.play", total_kib + _SIMULATOR_KIB
            with unix_port.started(micropython, files, name, job, heap_kib=heap_kib) as process:
                crashed, peak = self._follow(process, outputs)
        print(f"Heap: {peak / 1024:.1f} KiB at the peak, of {heap // 1024} KiB", file=sys.stderr)
        return crashed

    def _firmware_and_heap(self, traces: bool) -> tuple[dict[str, bytes], int]:
        """A small board cannot hold Tetris unless it is linked, and then there is no trace."""
        simulator = self._simulator
        files, heap = _plain_firmware(), simulator.board.heap
        if not simulator.main and heap < BOARDS[0].heap:
            if traces:
                heap = BOARDS[0].heap
            else:
                files = next(possible_builds(simulator.board, simulator.own_config)).files
        return files, self._heap_kib * 1024 if self._heap_kib else heap

    def _job(self, steps: list[Step], outputs: Outputs, heap: int, flash: str) -> dict[str, Any]:
        simulator, panel = self._simulator, self._simulator.panel
        chosen = [panel.chip, panel.address, panel.offset, panel.columns, panel.acknowledges]
        return {
            "board": simulator.board.name,
            "panel": None if simulator.has_any_panel else chosen,
            "config": simulator.own_config,
            "flash": flash,
            "seed": simulator.seed,
            "main": simulator.main,
            "data": simulator.own and simulator.own.data_folder(),
            "steps": steps,
            "heap": heap,
            "trace": outputs.report is not None,
            "film": outputs.film is not None,
        }

    def _follow(self, process: unix_port.Process, outputs: Outputs) -> tuple[bool, int]:
        assert process.stdin and process.stdout
        simulator, others = self._simulator, ""
        for line in process.stdout:
            match json.loads(line) if line.startswith('["') else None:
                case ["say", text]:
                    simulator.console(text)
                case ["output", word, argument]:
                    outputs.write(simulator, word, argument)
                case ["panel", ram, attributes, scroll]:
                    simulator.panel.ram = bytearray.fromhex(ram)
                    vars(simulator.panel).update(attributes)
                    vars(simulator.panel.scroll).update(scroll)
                case ["frame"] if outputs.film:
                    outputs.film.take_frame()
                case ["dispatch", *parts] if outputs.report:
                    outputs.report.take(Dispatch(*parts))
                case ["module", name, path, numbers]:
                    self._note_module(name, path, numbers)
                case ["name", numbers]:
                    names = SignalNames(self._modules)
                    answer = names.task(*numbers) if len(numbers) == 1 else names.signal(*numbers)
                    print(answer, file=process.stdin, flush=True)
                case ["error", status, text]:
                    raise (InputError if status == InputError.exit_status else ToolError)(text)
                case ["end", crashed, peak]:
                    return crashed, peak
                case _:  # the interpreter's own words, such as those of `mem_info`
                    others = line
                    sys.stderr.write(line)
        cause = "ran out of heap" if others.startswith("MemoryError") else "stopped"
        raise ToolError(f"MicroPython {cause} before the script's end (status {process.wait()})")

    def _note_module(self, name: str, path: str, numbers: dict[str, Any]) -> None:
        module = self._modules[name] = _module_of(name, numbers)
        if path.endswith(".py") and not name.startswith("firmware."):
            try:
                vars(module).update(_hidden_constants(path), __file__=path)
            except SyntaxError:  # only MicroPython can read it, so its signals go by number
                pass
