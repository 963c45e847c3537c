"""Plays a script on two boards whose links are wired together. It runs on MicroPython too."""

from binascii import unhexlify

from host_sim.errors import InputError
from host_sim.hardware.cable import Cable
from host_sim.hardware.clock import UNTIL_IDLE
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.scripting.shared_clock import SharedClock
from host_sim.simulator import Simulator
from host_sim.stand_ins.flash import Flash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from host_sim.scripting.script_player import Step
    from host_sim.scripting.shared_clock import Start

    Output = Callable[[Simulator, str, Any], None]

_BEFORE_POWER_ON = ("board", "file", "seed", "saves")


class _OneOfTwo(ScriptPlayer):
    def __init__(self, simulator: Simulator, number: int, output: "Output") -> None:
        super().__init__(simulator, lambda word, argument: output(simulator, word, argument))
        self._number = number

    def prepare(self, steps: "list[Step]") -> "list[Step]":
        """With no reboot for `saves`, during which the other board would run ahead."""
        for _, word, argument in steps:
            if word == "saves":
                self._simulator.flash = Flash()
                self._simulator.flash.put("save_a.bin", unhexlify(argument))
            elif word == "seed":
                self._simulator.seed = argument
        super().prepare([step for step in steps if step[1] == "file"])
        return []

    def state(self) -> "dict[str, Any]":
        return dict(super().state(), board=self._number)

    def _reboot(self) -> "Iterator[int]":
        self._simulator.clock.cut_power()
        yield UNTIL_IDLE


class PairPlayer:
    """`output(simulator, word, argument)` is called for `shot` and `state`."""

    def __init__(self, one: Simulator, two: Simulator, output: "Output") -> None:
        self._boards = [one, two]
        self._cable = Cable(one, two)
        self.players = [_OneOfTwo(one, 1, output), _OneOfTwo(two, 2, output)]
        self._chosen = self.players[0]

    def prepare(self, steps: "list[Step]") -> "list[Step]":
        """Before power-on: take the steps at the top that set a board up, and return the rest."""
        count = ([step[1] in _BEFORE_POWER_ON for step in steps] + [False]).index(False)
        own: dict[ScriptPlayer, list[Step]] = {player: [] for player in self.players}
        for step in steps[:count]:
            if step[1] == "board":
                self._chosen = self.players[step[2] - 1]
            else:
                own[self._chosen].append(step)
        for player in self.players:
            player.prepare(own[player])
        return steps[count:]

    def run(self, director: "Iterator[int]", start: "Start | None" = None) -> None:
        """Power both on, and follow a director that uses `play`. See `SharedClock`."""
        self._clock = SharedClock(self._boards, start)
        self._clock.run(director)

    def booted(self) -> "Iterator[int]":
        for player in self.players:
            yield from player.booted()

    def play(self, steps: "list[Step]") -> "Iterator[int]":
        yield from self.booted()
        self._chosen.refuse_steps_of_tetris(steps)
        for number, word, argument in steps:
            try:
                if word == "board":
                    self._chosen = self.players[argument - 1]
                elif word == "wire":
                    self._cable.plug(argument == "on")
                else:
                    yield from self._in_focus(self._chosen.take_step(word, argument))
            except InputError as error:
                raise InputError("line %d: %s" % (number, error)) from None

    def _in_focus(self, step: "Iterator[int]") -> "Iterator[int]":
        """A step may call the firmware, whose imports must then be the chosen board's."""
        board = self._boards[self.players.index(self._chosen)]
        self._clock.focus(board)
        for wait_ms in step:
            yield wait_ms
            self._clock.focus(board)
