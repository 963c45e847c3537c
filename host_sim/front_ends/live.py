"""Keeps a simulator in step with the wall clock, for the window and the terminal."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from host_sim.errors import ToolError
from host_sim.front_ends.flash_lock import LOCK_FILE
from host_sim.front_ends.serial_bridge import SerialBridge
from host_sim.hardware.cable import Cable
from host_sim.litter import paths_in
from host_sim.scripting.script import RECORDING_FORMAT, RECORDING_HEADER
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.scripting.shared_clock import SharedClock
from host_sim.simulator import Simulator, load_firmware
from host_sim.stand_ins.flash import Flash

FRAME_MS = 10
MOST_LAG_S = 0.25


class Recorder:
    """Writes a script as the game goes, so that even a crash can be replayed."""

    def __init__(
        self, file: TextIO, simulator: Simulator, options: str, second: Simulator | None = None
    ) -> None:
        self._file = file
        self._waited_ms = 0
        self._board = 1
        file.write(f"{RECORDING_HEADER} {options}".rstrip() + f"\n{RECORDING_FORMAT}\n")
        self._note_start(simulator, 1)
        if second:
            self._note_start(second, 2)

    def wait(self, duration_ms: int) -> None:
        self._waited_ms += duration_ms

    def step(self, line: str, board: int = 1) -> None:
        if self._waited_ms:
            self._file.write(f"wait {self._waited_ms}\n")
            self._waited_ms = 0
        if board != self._board:
            self._file.write(f"board {board}\n")
            self._board = board
        self._file.write(line + "\n")
        self._file.flush()

    def _note_start(self, simulator: Simulator, board: int) -> None:
        if simulator.main:
            self._note_files(simulator.flash, board)
        else:
            store = load_firmware("firmware.drivers.save_store", simulator.flash)
            if payload := store.SaveStore().load():
                self.step(f"saves {store.seal(payload, 0).hex()}", board)
        if simulator.seed is not None:
            self.step(f"seed {simulator.seed}", board)

    def _note_files(self, flash: Flash, board: int) -> None:
        for path in paths_in(Path(flash.folder)) if flash.folder else ():
            if path.is_file() and path.name != LOCK_FILE:
                self.step(f"file {quote(path.name)} {flash.get(path.name).hex()}".rstrip(), board)


class LiveBoard:
    def __init__(
        self, simulator: Simulator, recorder: Recorder | None = None, number: int = 1
    ) -> None:
        self.simulator = simulator
        self.boards = [self]  # all that run on its clock
        self.bridge: SerialBridge | None = None
        self._number = number
        self._recorder = recorder
        self._player = ScriptPlayer(simulator, lambda word, argument: None)
        self.probe = self._player.probe

    def set_button(self, name: str, pressed: bool) -> None:
        if pressed != self.simulator.circuit.is_pressed(name):
            self.simulator.circuit.set_button(name, pressed)
            if self._recorder:
                self._recorder.step(f"{'press' if pressed else 'release'} {name}", self._number)

    def pause_game(self) -> None:
        """Tap the pause button, if a game is running."""
        if self.probe.app() and self.probe.screen() == "game":
            self.set_button("pause", True)
            self.set_button("pause", False)

    def run(self, frame: Callable[[], bool]) -> None:
        """Call `frame` every few milliseconds until it returns False."""
        try:
            self._follow(self._direct(frame))
        finally:
            for number in range(1, len(self.boards) + 1):
                if self._recorder:
                    self._recorder.step("state", number)

    def _follow(self, director: Iterator[int]) -> None:
        self.simulator.run(director)

    def _direct(self, frame: Callable[[], bool]) -> Iterator[int]:
        for board in self.boards:
            yield from board._player.booted()
        due, failure = time.monotonic(), None
        while not failure and frame():
            yield self._wait(FRAME_MS)
            failure = self._serve_bridge()
            due = max(due + FRAME_MS / 1000, time.monotonic() - MOST_LAG_S)
            time.sleep(max(due - time.monotonic(), 0))
        for board in self.boards:
            board.pause_game()  # which saves it, so that the Menu offers Continue next time
        yield self._wait(100)
        if failure:
            raise failure

    def _serve_bridge(self) -> ToolError | None:
        try:
            if self.bridge:
                self.bridge.exchange()
        except ToolError as error:
            return error
        return None

    def _wait(self, duration_ms: int) -> int:
        if self._recorder:
            self._recorder.wait(duration_ms)
        return duration_ms


class LivePair(LiveBoard):
    """The first of two boards whose links are wired together. It runs both."""

    def __init__(self, one: Simulator, two: Simulator, recorder: Recorder | None = None) -> None:
        super().__init__(one, recorder)
        self.boards.append(LiveBoard(two, recorder, 2))
        Cable(one, two)

    def _follow(self, director: Iterator[int]) -> None:
        SharedClock([board.simulator for board in self.boards]).run(director)
