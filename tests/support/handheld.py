"""A simulated board that a test drives line by line, as a person would."""

from greenlet import getcurrent, greenlet

from host_sim.hardware.clock import UNTIL_IDLE
from host_sim.scripting.script import parse_script
from host_sim.scripting.script_player import ScriptPlayer
from host_sim.simulator import Simulator, load_firmware

SETTING_ROWS = [
    label.decode().lower()
    for label, _ in load_firmware("firmware.ui.screens.setting")._SETTING_ROWS
]


def rows(picture):
    """The rows of a field that is drawn as text."""
    return picture.replace("/", " ").split()


class Handheld:
    """The firmware's loop never returns, so it runs in a greenlet and `wait` switches to it."""

    def __init__(self, simulator=None, **options):
        self.simulator = simulator or Simulator(**({"seed": 1} | options))
        self.circuit, self.panel = self.simulator.circuit, self.simulator.panel
        self.flash = self.simulator.flash
        self.said, self.trace = [], []
        self.simulator.console = self.said.append
        self._player = ScriptPlayer(self.simulator, lambda word, argument: None)
        self.probe = self._player.probe
        self.probe.trace_to(lambda line: self.trace.append(line.split()))
        self._test = getcurrent()
        self._firmware = greenlet(lambda: self.simulator.run(self._direct()))
        self._firmware.switch()
        self._follow(self._player.booted())

    def _direct(self):
        while (order := self._test.switch()) is not None:
            if isinstance(order, BaseException):
                raise order
            yield order

    def _follow(self, waits):
        for wait in waits:
            self._firmware.switch(wait)
        return self

    def close(self):
        if self._firmware:
            self._firmware.switch(None)

    def interrupt(self):
        self._firmware.switch(KeyboardInterrupt())

    def do(self, script):
        """Run steps of the script format. A semicolon may stand for a line end."""
        return self._follow(self._player.play(parse_script(script.replace(";", "\n"))))

    def wait(self, duration_ms):
        return self._follow([duration_ms])

    def settle(self):
        return self._follow([UNTIL_IDLE])

    def wait_for(self, condition, limit_ms=5000, step_ms=1):
        """Return how many milliseconds it took."""
        began = self.now
        while not condition():
            assert self.now - began < limit_ms, "it never happened"
            self.wait(step_ms)
        return self.now - began

    def set(self, button, pressed):
        self.circuit.set_button(button, pressed)
        return self

    def tap(self, buttons):
        for button in buttons.split():
            self.set(button, True).wait(40).set(button, False).wait(40)
        return self

    def start(self, rules="kit", pieces="", stack="", **settings):
        self.settings.update(settings, seen_controls=1)
        self.settle().circuit.clock.frozen = True  # `Probe.start` thaws it
        self.app.ui.apply_view()
        self.probe.start(rules, pieces, "/".join(rows(stack)))
        return self

    def to_menu(self):
        self.wait_for(lambda: self.screen == "menu", step_ms=50)
        return self.wait(50)

    def to_setting(self, row):
        return self.to_menu().tap("right rotate" + " right" * SETTING_ROWS.index(row))

    def to_screen(self, name):
        """Straight there from the Menu."""
        self.to_menu().settle().app.ui.navigator.show(name)
        return self.tap("hold")  # a button that menus ignore, to wake the loop

    def choose(self, label):
        """Go right to a choice of the screen that is showing, and confirm it."""
        screen = self.app.ui.current
        labels = [each if isinstance(each, str) else each.decode() for each in screen.choices]
        place = [each.lower() for each in labels].index(label)
        return self.tap("right " * ((place - screen.chosen) % len(labels)) + "rotate")

    def to_mode(self):
        return self.to_menu().tap("left rotate")

    def to_standby(self):
        return self.to_menu().tap("left left rotate")

    def top_out(self):
        for _ in range(200):
            if self.status == "GAME_ON":
                self.tap("hard")
        assert self.status == "GAME_OVER"
        return self

    def is_moving(self):
        """Whether there is a piece to steer."""
        return self.app.manager.state.phase == self.probe.find("MOVING")

    def signals(self, prefix="TT_GAME"):
        """The names dispatched since the last call."""
        names = [words[2] for words in self.trace if words[2].startswith(prefix)]
        self.trace.clear()
        return names

    def __getattr__(self, key):
        """Any key of the `state` step."""
        return self.probe.state()[key]

    @property
    def app(self):
        return self.probe.app()

    @property
    def settings(self):
        return self.app.ui.saves.settings

    @property
    def now(self):
        return self.circuit.clock.now_us // 1000

    @property
    def led(self):
        return self.circuit.led_brightness() > 0

    @property
    def console(self):
        return "".join(self.said)

    @property
    def cells(self):
        return self.piece["cells"]

    @property
    def column(self):
        return min(column for column, _ in self.cells)

    @property
    def row(self):
        return min(row for _, row in self.cells)

    @property
    def pile(self):
        """The stack without the empty rows above it."""
        stack = self.stack
        return stack[next((i for i, row in enumerate(stack) if row.strip(".")), len(stack)) :]

    def canvas_pixels(self):
        """What the firmware has drawn, in the form of `OledChip.pixels` for the usual view."""
        oled = self.app.oled
        if oled.chip == "sh1107":
            return bytes(byte >> bit & 1 for byte in oled.buffer for bit in range(8))
        buffer = oled.buffer
        return bytes(buffer[y // 8 * 128 + x] >> y % 8 & 1 for y in range(64) for x in range(128))
