"""A simulated board that a test drives line by line, as a person would.

The `simulate` fixture makes these. docs/api.md lists what a test can ask of one.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

from greenlet import getcurrent, greenlet

from firmware.boards.names import BUTTON_NAMES
from host_sim.front_ends.picture import enlarged, panel_mask
from host_sim.hardware.clock import UNTIL_IDLE
from host_sim.panel_text import PanelText
from host_sim.scripting.directors import in_frames
from host_sim.scripting.script import parse_script
from host_sim.scripting.script_player import TAP_MS, ScriptPlayer
from host_sim.simulator import Simulator, load_firmware
from host_sim.stand_ins.flash import Flash

_SHORTEST_NOTE_MS = 10


class Handheld:
    """The firmware's loop never returns, so it runs in a greenlet and `wait` switches to it."""

    def __init__(self, simulator: Simulator, may_crash: bool = False) -> None:
        self.simulator, self._may_crash = simulator, may_crash
        self.circuit, self.panel, self.flash = simulator.circuit, simulator.panel, simulator.flash
        self.said: list[str] = []
        self.trace: list[list[str]] = []  # the words of each line
        self._tones: list[int] = []
        self._hertz = 0
        self._text = PanelText(simulator)
        simulator.console = self.said.append
        self._player = ScriptPlayer(simulator, lambda word, argument: None)
        self.probe = self._player.probe
        self.probe.trace_to(lambda line: self.trace.append(line.split()))
        self._test = getcurrent()
        self._firmware = greenlet(lambda: simulator.run(self._direct()))
        self._firmware.switch()
        self._follow(self._player.booted())

    def close(self) -> None:
        if self._firmware:
            self._firmware.switch(None)

    def wait(self, duration_ms: int) -> Self:
        if duration_ms < 0:
            raise ValueError(f"a wait cannot take {duration_ms} ms")
        return self._follow([duration_ms])

    def settle(self) -> Self:
        """Wait until the program has nothing left to do."""
        return self._follow([UNTIL_IDLE])

    def wait_for(
        self, condition: Callable[[], object], limit_ms: int = 5000, step_ms: int = 1
    ) -> int:
        """Return how many milliseconds it took."""
        __tracebackhide__ = True
        began = self.now
        while not condition():
            assert self.now - began < limit_ms, f"it never happened in {limit_ms} ms"
            self.wait(step_ms)
        return self.now - began

    def set(self, button: str, pressed: bool) -> Self:
        if button not in BUTTON_NAMES:
            raise ValueError(f"no button is called {button}; there are: {', '.join(BUTTON_NAMES)}")
        self.circuit.set_button(button, pressed)
        return self

    def press(self, button: str) -> Self:
        return self.set(button, True)

    def release(self, button: str) -> Self:
        return self.set(button, False)

    def tap(self, buttons: str) -> Self:
        for button in buttons.split():
            self.press(button).wait(TAP_MS).release(button).wait(TAP_MS)
        return self

    def reboot(self) -> Self:
        """Cut the power, and turn it on again."""
        return self.do("reboot")

    def do(self, script: str) -> Self:
        """Run steps of the script format. A semicolon may stand for a line end."""
        return self._follow(self._player.play(parse_script(script.replace(";", "\n"))))

    @property
    def screen(self) -> str | None:
        """The name of the one that shows, in Tetris or in another program."""
        state = self._player.state()
        name: str | None = state["screen"] or state["program_screen"]
        return name

    @property
    def text(self) -> str:
        return self._text.read()

    def pixel(self, x: int, y: int) -> bool:
        return bool(panel_mask(self.simulator, turned=True).getpixel((x, y)))

    def shot(self, path: str, scale: int = 4) -> Self:
        enlarged(panel_mask(self.simulator, turned=True), scale).save(path, "PNG")
        return self

    def signals(self, prefix: str = "") -> list[str]:
        """The names dispatched since the last call."""
        names = [words[2] for words in self.trace if words[2].startswith(prefix)]
        self.trace.clear()
        return names

    def tones(self) -> list[int]:
        """The notes that the buzzer has begun since the last call, in hertz."""
        tones = list(self._tones)
        self._tones.clear()
        return tones

    def storage(self, name: str) -> dict[str, Any]:
        """What the Storage of that name has written to flash."""
        files, copy = (f"{name}_a.dat", f"{name}_b.dat"), Flash()
        for file in files:
            if self.flash.exists(path := self.flash.name_of(file)):
                copy.put(file, self.flash.get(path))
        payload = load_firmware("firmware.drivers.save_store", copy).SaveStore(files).load()
        return dict(json.loads(payload or b"{}"))

    def module(self, name: str = "main") -> Any:
        """One of the running program's."""
        return self.simulator.loader.modules["__main__" if name == "main" else name]

    @property
    def program(self) -> Any:
        """What the screens get as `self.program`."""
        gui = self.simulator.own and self.simulator.own.gui()
        return gui and gui.program

    @property
    def now(self) -> int:
        return self.circuit.clock.now_us // 1000

    @property
    def led(self) -> bool:
        return self.circuit.led_brightness() > 0

    @property
    def console(self) -> str:
        return "".join(self.said)

    def __getattr__(self, key: str) -> Any:
        """Any key of the `state` step."""
        if not key.startswith("_") and key in (state := self._player.state()):
            return state[key]
        raise AttributeError(f"a simulated board has no {key}")

    def _direct(self) -> Iterator[int]:
        while (order := self._test.switch()) is not None:
            if isinstance(order, BaseException):
                raise order
            yield order

    def _follow(self, waits: Iterable[int]) -> Self:
        __tracebackhide__ = True
        for wait in in_frames(waits, lambda: None, _SHORTEST_NOTE_MS):
            self._firmware.switch(wait)
            was, self._hertz = self._hertz, self.circuit.buzzer_hertz()
            if self._hertz not in (0, was):
                self._tones.append(self._hertz)
            if not self._may_crash and (self.simulator.uncaught or self.probe.has_crashed()):
                raise AssertionError(f"the program has crashed:\n{self.console}")
        return self
