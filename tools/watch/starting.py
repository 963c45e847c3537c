"""Looks at the board, sends it its half of the watcher, and starts its program under that."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from firmware.boards.names import CONFIG_FILE
from host_sim.errors import InputError, ToolError
from host_sim.loading.cpython_loader import startup_file
from host_sim.loading.program_files import MAIN, Program, modules_of, scripts_of
from host_sim.simulator import default_wiring
from tools.board.board_link import BoardLink
from tools.board.leftovers import config_on_board
from tools.board.raw_repl import RawRepl
from tools.board.survey import take_survey
from tools.building.sources import is_firmware
from tools.watch.bundle import WATCHING, compiled_watcher, loading_programs
from tools.watch.names import names_of
from tools.watch.panel import page_bytes
from tools.watch.program import FetchedProgram
from tools.watch.recording import GAME_TASKS
from tools.watch.session import Target
from tools.watch.tracebacks import Explainer

# In place of the values in tools/on_board/watch/choices.py.
ROOMY_CHOICES: dict[str, Any] = {}
TIGHT_CHOICES = {"LOG_WORDS": 64, "TEXT_BYTES": 512}
_HEAP_FOR_ALL = 128 * 1024  # for Tetris and the whole watcher
_NO_ROOM = (
    "Beside Tetris, this board's heap has no room to copy the panel, take the PC's keys, time "
    "presses or record. The builds for an RP2040, an RP2350 and an ESP32 have that room."
)
# Loading a duel takes nearly all of a Pico's stack. So Tetris is started by no more calls than at
# power-on, even with the one that the watcher adds to each dispatch.
_START_PLAIN_TETRIS = "from firmware.start import power_on; power_on().run()"
_START_LINKED_TETRIS = "from firmware.start import start; start()"
_ARCHIVE = "firmware/code.bin"
_PLAIN_KERNELS = ("firmware/kernel/kernel.mpy", "firmware/kernel/kernel.py")
_NO_SOURCE = "The board has no source of %s. For the names in there, give --main or --add."
_LINKED = (
    "This build is linked, so tracebacks have no lines of their own, and a signal with no value "
    "that no task sent is taken for a timer's. The plain build, as on a Pico, has both."
)


def watcher_for(target: Target, has_tetris: bool, records: bool) -> bytes:
    wiring = target.wiring
    choices = dict(ROOMY_CHOICES if target.has_panel else TIGHT_CHOICES)
    choices |= {"HAS_PANEL": target.has_panel, "RECORDS": records}
    choices |= {"PAGE_BYTES": page_bytes(wiring), "DC_PIN": wiring.get("dc")}
    choices["HOOKS_STAY"] = not target.is_tetris_alone
    if records:
        choices["VITAL_TASKS"] = sum(1 << task for task in GAME_TASKS)
    if wiring["port"] == "esp32":  # which has only hardware timers
        choices["TIMER_ID"] = 0
    bus = "i2c_tap" if wiring.get("ack", True) else "one_way_tap"
    wanted = {
        "spi_tap" if wiring["bus"] == "spi" else bus: target.has_panel,
        "tetris_tap": has_tetris and target.has_panel,
        "timer_tap": not target.explain,
    }
    return compiled_watcher([tap for tap in wanted if wanted[tap]], choices)


def _imports(program: Program) -> set[str]:
    return {module for file in program for _, module, _, _ in file.imports()}


def _is_tetris(program: Program) -> bool:
    return not _imports(program).isdisjoint(("firmware.start", "firmware.app"))


class Starter:
    """Making one stops the board's program."""

    def __init__(self, link: BoardLink, board_name: str | None, main: Path | None) -> None:
        """`main` is the PC's copy of the board's program, if the user has named it."""
        self._link = link
        survey = take_survey(link, CONFIG_FILE, is_quick=True)
        survey.look_at(link, [_ARCHIVE, *_PLAIN_KERNELS])
        self._board = survey.profile(board_name)
        self._is_packed = _ARCHIVE in survey.sizes
        self.notes: list[str] = []
        fetched = FetchedProgram(link, survey)
        if fetched.compiled and not main:
            self.notes.append(_NO_SOURCE % ", ".join(fetched.compiled))
        main = main or fetched.main()
        # A launcher comes last, so here it gives way to the program that shares its folder.
        scripts = scripts_of(main or startup_file(MAIN))
        programs = {
            "/".join(script.relative_to(scripts[-1].parent).parts[:-1]): modules_of(script)
            for script in reversed(scripts)
        }
        self._has_tetris = any(map(_is_tetris, programs.values()))
        names = {folder: names_of(each, _is_tetris(each)) for folder, each in programs.items()}
        wiring = default_wiring(self._board) | (config_on_board(survey) or {})
        self.target = Target(survey.describe(), wiring, names)
        if self._has_tetris and self._board.heap < _HEAP_FOR_ALL:
            self.target.has_panel = False
            self.notes.append(_NO_ROOM)
        uses_firmware = any(is_firmware(m) for each in programs.values() for m in _imports(each))
        if uses_firmware and survey.sizes.keys().isdisjoint(_PLAIN_KERNELS):
            survey.look_into(link, "firmware")
            self.target.explain = Explainer(survey, self._board, main).explained
            self.notes.append(_LINKED)
        tetris = _START_LINKED_TETRIS if self.target.explain else _START_PLAIN_TETRIS
        self._start_line = f'execfile("{MAIN}")' if main else tetris
        self.target.is_tetris_alone = not main

    def start(self, record: Path | None, shot: Path | None) -> RawRepl:
        if record and not self._has_tetris:
            raise InputError("--record keeps a game of Tetris, and this board has another program")
        if (record or shot) and not self.target.has_panel:
            raise ToolError(f"{record or shot} cannot be made. {_NO_ROOM}")
        code = watcher_for(self.target, self._has_tetris, bool(record))
        return self._link.hand_over(self._programs(code), f"with {WATCHING}: {self._start_line}")

    def _programs(self, code: bytes) -> Iterator[str]:
        yield from loading_programs(code)
        yield "__import__('gc').collect()"
        if self._is_packed:  # as its boot.py may have done
            yield "import firmware"
