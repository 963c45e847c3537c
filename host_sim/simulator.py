"""A simulated board that boots the real boot.py and main.py. It runs on MicroPython too."""

import json
import sys

from firmware.boards.names import BUTTON_NAMES, CONFIG_FILE, DEFAULTS
from host_sim.errors import ToolError
from host_sim.hardware.boards import BoardFacts, board_named
from host_sim.hardware.circuit import Circuit
from host_sim.hardware.clock import Halt, PowerCut
from host_sim.hardware.oled_chip import OledChip
from host_sim.stand_ins.chance import Random
from host_sim.stand_ins.error_numbers import Errno
from host_sim.stand_ins.flash import Flash
from host_sim.stand_ins.modules import BoardOs, Machine, Pyb, Time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from host_sim.hardware.wiring_guess import WiringGuess
    from host_sim.own_program import OwnProgram

    Loader: Any
elif sys.implementation.name == "micropython":
    from host_sim.loading.micropython_loader import MicroPythonLoader as Loader
else:
    from host_sim.loading.cpython_loader import CPythonLoader as Loader

PIN_ROLES: "tuple[str, ...]" = BUTTON_NAMES + (
    "buzzer",
    "scl",
    "sda",
    "sck",
    "mosi",
    "miso",
    "dc",
    "cs",
    "reset",
)
PIN_ROLES += ("buzzer_enable", "stick_x", "stick_y")
_REHEARSAL_MS = 4000  # longer than most title screens


def default_wiring(board: BoardFacts) -> "dict[str, Any]":
    wiring: dict[str, Any] = dict(DEFAULTS)
    wiring.update(__import__("firmware.boards." + board.module, None, None, ("WIRING",)).WIRING)
    return wiring


def _with_every_button(
    board: BoardFacts, config: "dict[str, Any]", keep_free: "list[str]"
) -> "dict[str, Any]":
    """The simulator has all the optional buttons, on pins that nothing else uses."""
    wiring = default_wiring(board)
    wiring.update(config)
    used = [board.port_name(wiring.get(role)) for role in PIN_ROLES] + list(keep_free)
    used += board.inputs_only
    # An ESP32-C3 has so few that its console's and USB's have to serve.
    spare = [pin for pin, user in board.reserved.items() if "flash" not in user]
    spare += [pin for pin in board.pins if pin not in board.reserved]
    spare = [pin for pin in spare if pin not in used]
    link = [board.port_name(wiring.get(role)) for role in ("tx", "rx")]
    spare = [pin for pin in spare if pin in link] + [pin for pin in spare if pin not in link]
    config = dict(config)
    for name in BUTTON_NAMES:
        if wiring.get(name) is None and spare:
            config[name] = board.pin_id(spare.pop())
    return config


def panel_for(wiring: "dict[str, Any]") -> OledChip:
    """The one that this wiring describes."""
    chip = "ssd1306" if wiring["chip"] == "auto" else wiring["chip"]
    address = wiring["address"] or 0x3C
    if chip == "sh1107":
        from host_sim.hardware.sh1107_chip import (
            Sh1107Chip,  # late, to spare Unix MicroPython's heap
        )

        panel: OledChip = Sh1107Chip(address)
    elif chip == "ssd1309" and wiring.get("ssd1309_offset"):
        panel = OledChip(chip, address, wiring["ssd1309_offset"], 132)
    else:
        panel = OledChip(chip, address, wiring["offset"])
    panel.acknowledges = wiring.get("ack", True)
    return panel


class Simulator:
    def __init__(
        self,
        board: str = "pico",
        panel: "OledChip | None" = None,
        config: "dict[str, Any] | None" = None,
        flash: "Flash | None" = None,
        seed: "int | None" = None,
        version: "tuple[int, int]" = (1, 29),
        main: "object | None" = None,
    ) -> None:
        """`config` is what a config file changes in the wiring. The parts are wired to match.

        `main` is the path of a program to run in place of the game.
        """
        self.main = None if main is None else str(main)
        self.board = board_named(board)
        keep_free = self.board.adc_pins + list(self.board.leds.values()) if self.main else []
        self.own_config = config or {}
        self.config = _with_every_button(self.board, self.own_config, keep_free)
        wiring = default_wiring(self.board)
        wiring.update(self.config)
        self.has_any_panel = panel is None and wiring["chip"] == "auto"
        panel = panel or panel_for(wiring)
        self.circuit = Circuit(self.board, wiring, panel)
        self.panel = panel
        self.clock = self.circuit.clock
        self.clock.on_handler_error = self.report
        self.flash = flash or Flash()
        self.seed = seed
        self.version = version
        self.first_tick_ms = 0
        self.console: Callable[[str], object] = sys.stderr.write
        self.before_boot: list[Callable[[], None]] = []
        self.program = "running"  # or "ended" or "crashed", which leave the board in the REPL
        self.uncaught = 0  # how many exceptions have left the program or a handler, in all boots
        self.own = None
        if self.main:
            from host_sim.own_program import OwnProgram  # late, to spare Unix MicroPython's heap

            kit = dict(default_wiring(self.board), **self.own_config)
            self.own = OwnProgram(self.main, self.circuit, kit, lambda text: self.console(text))
            self.own.fit_parts(self.own_config, self.has_any_panel)
            self.own.advice.rehearse = self._rehearse

    def power_on(self) -> None:
        """Reset the circuit, and make a fresh set of modules for the firmware to import."""
        self.circuit.power_on()
        if not (self.own and self.own.takes_flash(self.flash)):
            self.flash.in_memory[CONFIG_FILE] = json.dumps(self.config).encode()
        self.board_modules: dict[str, Any] = {
            "machine": Machine(self.circuit, self.version),
            "time": Time(self.clock, self.first_tick_ms, self.board.port),
            "errno": Errno(self.board.port),
            "random": Random(self.seed or 0),
            "os": BoardOs(self.flash, self.board, self.version, self.seed or 0),
        }
        if self.board.port == "stm32":
            self.board_modules["pyb"] = Pyb(self.circuit)
        self.flash.power_on(self.circuit, self.board_modules)
        if self.own:
            self.own.add_modules(self.board_modules, self._say)
        self.loader = Loader(self.board_modules, self.flash.open, self._say)
        self.loader.heap, self.loader.architecture = self.board.heap, self.board.architecture
        self.program = "running"

    def run(self, director: "Iterator[int]") -> None:
        """Boot, and keep the firmware running until the director ends. See `Clock`."""
        self.clock.director = director
        try:
            while self._boot():
                pass
        finally:
            self.clock.director = None
        if self.clock.director_error:
            raise self.clock.director_error

    def run_boot_file(self) -> None:
        for hook in self.before_boot:
            hook()
        self.loader.run_startup_file("boot.py")

    def report(self, error: BaseException) -> None:
        """Print an exception that nothing has caught, as a board does."""
        self.uncaught += 1
        self._say(self.loader.describe(error))

    def _boot(self) -> bool:
        """Return whether to boot again."""
        self.power_on()
        try:
            self.run_boot_file()
            if self.own:
                self._run_program(self.own)
            self.loader.run_startup_file("main.py")
        except PowerCut:
            return True
        except Halt:
            return False
        finally:
            if self.own:
                self.own.power_off()
            self.loader.close()
        raise ToolError("main.py has ended; a board would now sit in the REPL")

    def _run_program(self, own: "OwnProgram") -> None:
        """It never returns: in the REPL, a board's pins, timers and interrupts still work."""
        try:
            own.run(self.loader)
        except self.loader.program_exit:
            pass
        except own.ERRORS as error:
            if not self.clock.unwinding:
                self.program = "crashed"
                self.report(error)
        if self.program == "running":
            self.program = "ended"
        own.advice.give()
        while True:
            self.clock.spend(1_000_000, True)

    def _rehearse(self, changes: "dict[str, Any]") -> "WiringGuess":
        """Run the program's first seconds on another board, to see which pins it goes on to use."""
        config = dict(self.own_config, **changes)
        guesses: list[WiringGuess] = []

        def director() -> "Iterator[int]":
            yield _REHEARSAL_MS
            guesses.append(advice.guess())

        self.loader.leave()
        try:
            twin = Simulator(self.board.name, None, config, main=self.main)
            assert twin.own
            twin.console, advice = lambda text: None, twin.own.advice
            advice.rehearse = None
            twin.run(director())
        finally:
            self.loader.enter()
        return guesses[0]

    def _say(self, text: str) -> None:
        if not self.clock.unwinding:  # the board is off already
            self.console(text)
            if self.own:
                self.own.explain(text)


def load_firmware(module: str, flash: "Flash | None" = None) -> "Any":
    """A firmware module on a board that is not running, for the PC's tools to use."""
    simulator = Simulator(flash=flash)
    simulator.power_on()
    return simulator.loader.load(module)
