"""The first picture after power-on. A small board forgets this module afterwards."""

from firmware.drivers.stores import open_store
from firmware.gui.painter import Painter
from firmware.parts import HAS_FAST_PATHS
from firmware.system.guarded_store import GuardedStore
from firmware.system.hardware import Hardware
from firmware.ui.saves import Saves
from firmware.ui.saves_loader import load_saves
from firmware.ui.views.splash import paint_splash


def show_first_picture(hardware: Hardware, painter: Painter) -> Saves:
    """The saves come first, since they say which way up it goes."""
    saves = load_saves(GuardedStore(open_store(), hardware, painter))
    if HAS_FAST_PATHS:
        from firmware.early_picture import is_shown

        if is_shown(saves.settings):
            return saves
    painter.set_view(saves.settings["turns"], saves.settings["brightness"])
    painter.canvas.fill(0)
    paint_splash(painter)
    hardware.oled.show()
    return saves
