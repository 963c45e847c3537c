"""Makes the App. A linked build puts the constructors here, and then forgets this module."""

from time import ticks_diff, ticks_ms

from micropython import const

from firmware.app import App
from firmware.gui.painter import Painter
from firmware.system.hardware import Hardware
from firmware.ui.saves import Saves

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_LOGO_MS = const(900)


def set_up(
    hardware: Hardware, saves: Saves, painter: Painter, resident: "list[str]", logo_since: "Any"
) -> App:
    app = App(hardware, saves, painter, resident)
    app.ui.navigator.show("logo", max(_LOGO_MS - ticks_diff(ticks_ms(), logo_since), 0))
    return app
