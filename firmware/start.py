"""From power-on to the main loop, and back there after a crash."""

import gc
from time import ticks_diff, ticks_ms

from micropython import const

from firmware.drivers.save_store import SaveStore
from firmware.hardware import Hardware
from firmware.kernel.modules import collect_often, forget_modules, loaded_modules
from firmware.ui.painter import Painter
from firmware.ui.saves import Saves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.app import App

_LOGO_MS = const(900)

# For the REPL after Ctrl-C, and for the simulator. None after a crash.
app: "App | None" = None


def start() -> None:
    """Run the game until Ctrl-C, which leaves the buzzer off."""
    collect_often(True)
    hardware = _bring_up()
    try:
        painter = Painter(hardware.oled)
        while True:
            try:
                _run(hardware, painter)
            except Exception as error:
                _recover(hardware, painter, error)
    finally:
        hardware.close()


def _bring_up() -> Hardware:
    resident = loaded_modules()
    from firmware.bring_up import bring_up

    hardware = bring_up()
    forget_modules(resident)
    return hardware


def _show_first_picture(hardware: Hardware, painter: Painter) -> Saves:
    """The saves come first, since they say which way up it goes."""
    resident = loaded_modules()
    from firmware.ui.saves_loader import load_saves
    from firmware.ui.splash import paint_splash

    saves = load_saves(SaveStore())
    painter.set_view(saves.settings["turns"], saves.settings["brightness"])
    painter.canvas.fill(0)
    paint_splash(painter)
    hardware.oled.show()
    forget_modules(resident)
    return saves


def _run(hardware: Hardware, painter: Painter) -> None:
    global app
    saves = _show_first_picture(hardware, painter)
    shown_at = ticks_ms()

    # Most of the game is loaded only now, behind the logo.
    from firmware.app import App

    app = App(hardware, saves, painter)
    app.ui.show("logo", max(_LOGO_MS - ticks_diff(ticks_ms(), shown_at), 0))
    app.run()


def _recover(hardware: Hardware, painter: Painter, error: Exception) -> None:
    global app
    hardware.buzzer.tone(0)
    try:
        if app:
            app.rescue_score()
    except Exception:
        print("the score could not be kept")
    app = None
    gc.collect()
    collect_often(True)

    from firmware.crash import log_crash, show_crash

    log_crash(error)
    show_crash(hardware, painter, error)
