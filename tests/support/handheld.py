"""The simulated board of host_sim/testing.py, for our own tests."""

from host_sim import testing
from host_sim.simulator import Simulator, load_firmware

SETTING_ROWS = [
    label.decode().lower()
    for label, _ in load_firmware("firmware.ui.screens.setting")._SETTING_ROWS
]


def rows(picture):
    """The rows of a field that is drawn as text."""
    return picture.replace("/", " ").split()


class Handheld(testing.Handheld):
    """With the ways through Tetris. A crash is no failure, since tests look at those too."""

    def __init__(self, simulator=None, **options):
        super().__init__(simulator or Simulator(**({"seed": 1} | options)), may_crash=True)

    def interrupt(self):
        self._firmware.switch(KeyboardInterrupt())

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
        return super().signals(prefix)

    @property
    def app(self):
        return self.probe.app()

    @property
    def settings(self):
        return self.app.ui.saves.settings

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
