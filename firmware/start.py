"""Starts Tetris: first the logo, and behind it all the rest."""

from time import ticks_diff, ticks_ms

from micropython import const

from firmware.drivers.stores import open_store
from firmware.gui.painter import Painter
from firmware.system.guarded_store import GuardedStore
from firmware.system.hardware import Hardware
from firmware.system.heap import Heap, is_tight
from firmware.system.power import Power
from firmware.ui.saves import Saves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.app import App

_LOGO_MS = const(900)

# For the REPL after Ctrl-C, and for the simulator. None after a crash.
app: "App | None" = None


def start() -> None:
    """Run the game until Ctrl-C."""
    power_on().run()


def power_on() -> Power:
    """Power brings the drivers up, calls `_make_app`, and runs the app's loop."""
    return _TetrisPower(_make_app)


def _make_app(hardware: Hardware, painter: Painter) -> "App":
    global app
    heap = Heap()
    saves = _show_logo(hardware, painter)
    shown_at = ticks_ms()
    heap.forget()

    from firmware.app import App  # this loads most of the game, so it waits for the logo

    app = App(hardware, saves, painter)
    if not is_tight:  # these two have to answer at once
        app.ui.screen_named("game")
        app.ui.screen_named("pause")
    app.ui.navigator.show("logo", max(_LOGO_MS - ticks_diff(ticks_ms(), shown_at), 0))
    return app


def _show_logo(hardware: Hardware, painter: Painter) -> Saves:
    """The saves come first, since they say which way up it goes."""
    from firmware.ui.saves_loader import load_saves  # these two are needed only now
    from firmware.ui.views.splash import paint_splash

    saves = load_saves(GuardedStore(open_store(), hardware, painter))
    painter.set_view(saves.settings["turns"], saves.settings["brightness"])
    painter.canvas.fill(0)
    paint_splash(painter)
    hardware.oled.show()
    return saves


class _TetrisPower(Power):
    def forget_program(self) -> None:
        global app
        app = None
