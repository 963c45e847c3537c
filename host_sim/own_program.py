"""What the simulator does only for a program of one's own. It runs on MicroPython too."""

import json
import sys

from firmware.boards.names import BUTTON_NAMES, CONFIG_FILE, is_wiring
from host_sim.hardware.circuit import Circuit
from host_sim.hardware.wiring_advice import WiringAdvice
from host_sim.loading.search_path import folder_of
from host_sim.mistakes import Mistakes
from host_sim.stand_ins.asyncio.tasks import CancelledError
from host_sim.stand_ins.flash import Flash
from host_sim.stand_ins.pins import PWM, Pin
from host_sim.stand_ins.program_modules import add_program_modules, names_at_start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PATIENCE_US = 250_000  # for a program that never rests
_MISSING = (
    "The board has no file %s. A file comes along if it is in the program's folder, and the source "
    "names it in quotes. Hidden files and tests never do.\n"
)


def _data_folder(main: str) -> str:
    """MicroPython cannot choose the data files, so there it has been done for it."""
    if sys.implementation.name == "micropython":
        return folder_of(main)
    from pathlib import Path

    from host_sim.loading.data_files import data_files
    from host_sim.loading.program_files import all_sources
    from host_sim.loading.staging import staged

    sources = {file.path: file.text for file in all_sources(Path(main))}
    return "%s/" % staged(sources | data_files(Path(main)))


class OwnProgram:
    ERRORS = (Exception, CancelledError)  # that end it with a traceback

    def __init__(
        self,
        path: str,
        circuit: Circuit,
        wiring: "dict[str, Any]",
        console: "Callable[[str], object]",
    ) -> None:
        self._path, self._circuit = path, circuit
        self._console = console
        self._loader: Any = None
        self._mistakes: Mistakes | None = None
        self.staged_data = ""
        self._has_any_panel = False
        self.advice = WiringAdvice(circuit, wiring, self._pin_names, console)
        circuit.clock.patience_us = _PATIENCE_US

    def fit_parts(self, config: "dict[str, Any]", has_any_panel: bool) -> None:
        """If the user has chosen no panel, it is the one whose driver the program imports."""
        self._has_any_panel = has_any_panel
        for name in BUTTON_NAMES:
            if name in config:
                self._circuit.fit_resistor(name)

    def data_folder(self) -> str:
        """It holds the files that a board would have."""
        self.staged_data = self.staged_data or _data_folder(self._path)
        return self.staged_data

    def takes_flash(self, flash: Flash) -> bool:
        """Return whether the program has a config.json of its own, which ours must not hide."""
        flash.beside = self.data_folder()
        self._flash = flash
        if _is_ours(flash.in_memory.get(CONFIG_FILE)):
            flash.in_memory.pop(CONFIG_FILE)
        return flash.exists(CONFIG_FILE) and not _is_ours(flash.get(CONFIG_FILE))

    def add_modules(self, modules: "dict[str, Any]", console: "Callable[[str], object]") -> None:
        add_program_modules(modules, self._circuit, console)
        self._scheduler = modules["asyncio"].Loop.scheduler
        self._threads = modules.get("_thread")
        if self._flash.exists("neopixel.py"):  # on a board too, it hides MicroPython's
            modules.pop("neopixel", None)

    def run(self, loader: "Any") -> None:
        self._loader = loader
        loader.on_import = self._on_import
        if self._threads:
            self._threads.program_exit = loader.program_exit
        loader.program_names = names_at_start(self._circuit.board.port, loader.load)
        loader.offer("execfile", self._run_script)
        self._mistakes = Mistakes(loader, self._circuit.clock, self._console)
        loader.after_import = self._mistakes.watch_new_modules
        loader.run_program(self._path, self._circuit.clock)

    def gui(self) -> "Any":
        """The one that the program made last, or None."""
        return self._mistakes and self._mistakes.gui

    def explain(self, said: str) -> None:
        """Called with all that the board prints."""
        if said.startswith("Traceback") and "ENOENT" in said and self._flash.last_missing:
            self._console(_MISSING % self._flash.last_missing.replace(".sprite", ".png"))

    def power_off(self) -> None:
        self.advice.give()
        self._scheduler.close()
        if self._threads:
            self._threads.power_off()
        self._loader = None

    def _run_script(self, path: str, names: "dict[str, Any] | None" = None) -> None:
        if self._mistakes and "firmware.gui.gui" not in self._loader.modules:
            self._mistakes.forget()  # as the launcher has
        on_pc = folder_of(self._path) + self._flash.name_of(path)
        self._loader.run_script(on_pc, names or self._loader.program_names)

    def _on_import(self, name: str) -> None:
        driver = name.split(".")[-1]
        if driver in ("ssd1306", "sh1106") and self._has_any_panel:
            if not self._circuit.bus_bytes:
                self._circuit.panel.become(driver)
            self._has_any_panel = driver != "ssd1306"  # with both, the kit's usual one wins

    def _pin_names(self) -> "dict[str, str]":
        """The variables in which main.py keeps its pins."""
        names = {}
        found = self._loader.program_names if self._loader else {}
        for name in sorted(found):
            if isinstance(found[name], Pin):
                names[found[name].line.name] = name
            elif isinstance(found[name], PWM):
                names[found[name]._line.name] = name
        return names


def _is_ours(config: "bytes | None") -> bool:
    try:
        document = json.loads(config or b"null")
    except ValueError:
        return False
    return isinstance(document, dict) and is_wiring(document)
