"""Starts Tetris: the first picture as soon as it can be, and then all the rest."""

from time import ticks_diff, ticks_ms

from micropython import const

from firmware.drivers.stores import open_store
from firmware.gui.painter import Painter
from firmware.system.guarded_store import GuardedStore
from firmware.system.hardware import Hardware
from firmware.system.heap import Heap
from firmware.system.power import Power
from firmware.ui.saves import Saves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.app import App

_LOGO_MS = const(900)

# For the REPL after Ctrl-C, and for the simulator. None after a crash.
app: "App | None" = None


class _TetrisPower(Power):
    def forget_program(self) -> None:
        global app
        app = None


def start() -> None:
    """Run the game until Ctrl-C."""
    power_on().run()


def power_on() -> Power:
    """The game, for a caller that takes its steps itself."""
    return _TetrisPower(_make_app)


def _make_app(hardware: Hardware, painter: Painter) -> "App":
    global app
    heap = Heap()
    saves = _show_first_picture(hardware, painter)
    shown_at = ticks_ms()
    heap.tidy()

    # Most of the game is loaded only now, behind the logo.
    from firmware.app import App

    app = App(hardware, saves, painter)
    app.ui.navigator.show("logo", max(_LOGO_MS - ticks_diff(ticks_ms(), shown_at), 0))
    return app


def _show_first_picture(hardware: Hardware, painter: Painter) -> Saves:
    """The saves come first, since they say which way up it goes."""
    from firmware.ui.saves_loader import load_saves
    from firmware.ui.views.splash import paint_splash

    saves = load_saves(GuardedStore(open_store(), hardware, painter))
    painter.set_view(saves.settings["turns"], saves.settings["brightness"])
    painter.canvas.fill(0)
    paint_splash(painter)
    hardware.oled.show()
    return saves
