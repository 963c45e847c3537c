"""The first picture, before the code that understands the saves has been loaded. Optional."""

import json

from firmware.drivers.stores import open_store
from firmware.gui.painter import Painter
from firmware.system.hardware import Hardware
from firmware.ui.views.splash import paint_splash

_NEW_BOARD = b'{"settings":{"turns":0,"brightness":4}}'
_shown: list[int] = []  # the turns and the brightness


def show_early_picture(hardware: Hardware, painter: Painter) -> None:
    """With odd saves it shows nothing, and first_picture.py does."""
    _shown.clear()
    try:
        settings = json.loads(open_store().load() or _NEW_BOARD)["settings"]
        view = settings["turns"], settings["brightness"]
    except (ValueError, RuntimeError, LookupError, TypeError):
        return
    if not (type(view[0]) is type(view[1]) is int and 0 <= view[0] <= 3 and 1 <= view[1] <= 5):
        return
    painter.set_view(*view)
    painter.canvas.fill(0)
    paint_splash(painter)
    hardware.oled.show()
    _shown[:] = view


def is_shown(settings: "dict[str, int]") -> bool:
    return _shown == [settings["turns"], settings["brightness"]]
