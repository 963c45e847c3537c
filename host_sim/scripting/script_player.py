"""Plays the steps of a parsed script on a simulator. It runs on MicroPython too."""

from binascii import unhexlify

from host_sim.errors import InputError
from host_sim.hardware.clock import REBOOT, UNTIL_IDLE
from host_sim.scripting.probe import Probe
from host_sim.simulator import Simulator
from host_sim.stand_ins.flash import Flash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Step = tuple[int, str, Any]  # the line's number, its word, and its checked argument

TAP_MS = 40
_TETRIS_STEPS = ("pieces", "stack", "start", "saves", "replay", "signal", "expect")


class ScriptPlayer:
    """`output(word, argument)` is called for `shot`, `state`, and what is wrong with a replay."""

    def __init__(self, simulator: Simulator, output: "Callable[[str, Any], None]") -> None:
        self._simulator = simulator
        self._output = output
        self.probe = Probe(simulator)
        self._next_game = {"pieces": "", "stack": ""}

    def play(self, steps: "list[Step]") -> "Iterator[int]":
        """A director for `Simulator.run`."""
        yield from self.booted()
        if self.state()["screen"] != "launcher":  # which may yet start Tetris
            self.refuse_steps_of_tetris(steps)
        for number, word, argument in steps:
            try:
                yield from self.take_step(word, argument)
            except InputError as error:
                raise InputError("line %d: %s" % (number, error)) from None

    def booted(self) -> "Iterator[int]":
        while not (self._simulator.main or self.probe.app() or self.probe.has_crashed()):
            yield 1
            yield UNTIL_IDLE
        self.probe.apply_seed()

    def prepare(self, steps: "list[Step]") -> "list[Step]":
        """Before power-on: take the steps at the top that set a board up, and return the rest."""
        simulator, flash = self._simulator, Flash()
        for index, (_, word, argument) in enumerate(steps):
            if word == "file":  # on a scratch flash, so that a replay harms no real one
                simulator.flash = flash
                flash.put(argument[0], unhexlify(argument[1]))
            elif word == "seed" and simulator.main:
                simulator.seed = argument
            elif (word, argument) != ("board", 1):
                return steps[index:]
        return []

    def state(self) -> "dict[str, Any]":
        simulator = self._simulator
        state = self.probe.state()
        state["led"] = simulator.circuit.led_brightness() > 0
        state["program_screen"] = None
        if simulator.own:
            state["program"] = "crashed" if self.probe.has_crashed() else simulator.program
            if state["screen"] == "logo" and not self.probe.app():
                state["screen"] = None
            gui = simulator.own.gui()
            if gui and state["screen"] is None:
                is_launcher = "firmware.system.launcher" in simulator.loader.modules
                state["screen" if is_launcher else "program_screen"] = gui.navigator.name
        if simulator.circuit.neopixels:
            state["neopixels"] = simulator.circuit.neopixels
        return state

    def refuse_steps_of_tetris(self, steps: "list[Step]") -> None:
        if self._simulator.main and not self.probe.app():
            for number, word, _ in steps:
                if word in _TETRIS_STEPS:
                    raise InputError(
                        "line %d: %s is a step of Tetris, and %s is running in its place"
                        % (number, word, self._simulator.main)
                    )

    def take_step(self, word: str, argument: "Any") -> "Iterator[int]":
        simulator = self._simulator
        if word == "wait":
            yield argument
        elif word in ("press", "release"):
            simulator.circuit.set_button(argument, word == "press")
        elif word == "tap":
            for pressed in (True, False):
                simulator.circuit.set_button(argument, pressed)
                yield TAP_MS
        elif word == "analog":
            simulator.circuit.set_analog(*argument)
        elif word == "file":
            raise InputError("only file and seed may come before file")
        elif word in self._next_game:
            self._next_game[word] = argument
        elif word == "start":
            if simulator.main and not self.probe.app():
                raise InputError("start is a step of Tetris, which is not running")
            yield UNTIL_IDLE
            self.probe.start(argument, self._next_game["pieces"], self._next_game["stack"])
            self._next_game = {"pieces": "", "stack": ""}
        elif word in ("replay", "signal", "expect"):
            from host_sim.scripting.replay import take_step  # late, to spare MicroPython's heap

            yield from take_step(self.probe, word, argument, self._output)
        elif word == "seed":
            simulator.seed = argument
            self.probe.apply_seed()
        elif word == "released_menus":
            self.probe.released_menus = True
            self.probe.apply_seed()
        elif word in ("reboot", "saves"):
            if word == "saves":  # on a scratch flash, so that a replay harms no real one
                simulator.flash = Flash()
                simulator.flash.put("save_a.bin", unhexlify(argument))
            yield from self._reboot()
            yield from self.booted()
        elif word in ("board", "wire"):
            check_one_board(word, argument)
        else:
            self._output(word, self.state() if word == "state" else argument)

    def _reboot(self) -> "Iterator[int]":
        yield REBOOT


def check_one_board(word: str, argument: "Any") -> None:
    if word == "wire" or (word, argument) == ("board", 2):
        raise InputError("%s %s needs two boards; add --boards 2" % (word, argument))
