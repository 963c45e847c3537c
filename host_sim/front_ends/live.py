"""Keeps a simulator in step with the wall clock, for the window and the terminal."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

from host_sim.flash_lock import LOCK_FILE
from host_sim.scripting.script import RECORDING_FORMAT, RECORDING_HEADER
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.simulator import Simulator, load_firmware
from host_sim.stand_ins.flash import Flash

FRAME_MS = 10
MOST_LAG_S = 0.25

# What each key presses, unless keyboard.py knows better.
KEYS = {
    "left": "left", "a": "left", "right": "right", "d": "right",
    "up": "rotate", "w": "rotate", "x": "rotate", "enter": "rotate",
    "down": "soft", "s": "soft", "space": "hard",
    "c": "hold", "z": "ccw", "p": "pause", "escape": "pause",
}  # fmt: skip


class Recorder:
    """Writes a script as the game goes, so that even a crash can be replayed."""

    def __init__(self, file: TextIO, simulator: Simulator, options: str) -> None:
        self._file = file
        self._waited_ms = 0
        file.write(f"{RECORDING_HEADER} {options}".rstrip() + f"\n{RECORDING_FORMAT}\n")
        if simulator.main:
            self._note_files(simulator.flash)
        else:
            store = load_firmware("firmware.drivers.save_store", simulator.flash)
            if payload := store.SaveStore().load():
                self.step(f"saves {store.seal(payload, 0).hex()}")
        if simulator.seed is not None:
            self.step(f"seed {simulator.seed}")

    def wait(self, duration_ms: int) -> None:
        self._waited_ms += duration_ms

    def step(self, line: str) -> None:
        if self._waited_ms:
            self._file.write(f"wait {self._waited_ms}\n")
            self._waited_ms = 0
        self._file.write(line + "\n")
        self._file.flush()

    def _note_files(self, flash: Flash) -> None:
        for path in sorted(Path(flash.folder).iterdir()) if flash.folder else ():
            if path.is_file() and path.name != LOCK_FILE:
                self.step(f"file {quote(path.name)} {flash.get(path.name).hex()}".rstrip())


class LiveBoard:
    def __init__(self, simulator: Simulator, recorder: Recorder | None = None) -> None:
        self.simulator = simulator
        self._recorder = recorder
        self._player = ScriptPlayer(simulator, lambda word, argument: None)
        self.probe = self._player.probe

    def set_button(self, name: str, pressed: bool) -> None:
        if pressed != self.simulator.circuit.is_pressed(name):
            self.simulator.circuit.set_button(name, pressed)
            if self._recorder:
                self._recorder.step(f"{'press' if pressed else 'release'} {name}")

    def pause_game(self) -> None:
        """Tap the pause button, if a game is running."""
        if self.probe.app() and self.probe.screen() == "game":
            self.set_button("pause", True)
            self.set_button("pause", False)

    def run(self, frame: Callable[[], bool]) -> None:
        """Call `frame` every few milliseconds until it returns False."""
        try:
            self.simulator.run(self._direct(frame))
        finally:
            if self._recorder:
                self._recorder.step("state")

    def _direct(self, frame: Callable[[], bool]) -> Iterator[int]:
        yield from self._player.booted()
        due = time.monotonic()
        while frame():
            yield self._wait(FRAME_MS)
            due = max(due + FRAME_MS / 1000, time.monotonic() - MOST_LAG_S)
            time.sleep(max(due - time.monotonic(), 0))
        self.pause_game()  # which saves it, so that the Menu offers Continue next time
        yield self._wait(100)

    def _wait(self, duration_ms: int) -> int:
        if self._recorder:
            self._recorder.wait(duration_ms)
        return duration_ms
