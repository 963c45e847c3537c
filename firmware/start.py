"""Starts Tetris: the first picture as soon as it can be, and then all the rest."""

from time import ticks_ms

from micropython import const

from firmware.drivers.stores import open_store  # noqa: F401 (it stays loaded)
from firmware.gui.painter import Painter
from firmware.parts import HAS_FAST_PATHS
from firmware.system.hardware import Hardware
from firmware.system.heap import Heap, loaded_modules
from firmware.system.power import Power

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from firmware.app import App
    from firmware.ui.saves import Saves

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
    if HAS_FAST_PATHS:
        from firmware.early_picture import show_early_picture

        show_early_picture(hardware, painter)
    import firmware.system.guarded_store  # these two stay loaded
    import firmware.ui.saves

    heap = Heap()
    saves = _show_first_picture(hardware, painter)
    shown_at = ticks_ms()
    heap.tidy()

    # Most of the game is loaded only now, behind the logo.
    import firmware.app  # noqa: F401

    resident = loaded_modules()
    from firmware.set_up import set_up

    app = set_up(hardware, saves, painter, resident, shown_at)
    return app


def _show_first_picture(hardware: Hardware, painter: Painter) -> "Saves":
    from firmware.first_picture import show_first_picture

    return show_first_picture(hardware, painter)
