"""The one call that a program's main.py ends with."""

from micropython import const

from firmware.gui.painter import Painter
from firmware.system.hardware import Hardware
from firmware.system.kit import Kit
from firmware.system.power import Power

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


def run_program(set_up: "Callable[[Kit], None]") -> None:
    """Bring the board up, let `set_up` add tasks and screens to the kit, and run the loop.

    An exception shows the crash screen, and a press then starts again from `set_up`.
    """

    def make_kit(hardware: Hardware, painter: Painter) -> Kit:
        painter.canvas.fill(0)
        hardware.oled.refresh()
        kit = Kit(hardware, painter)
        set_up(kit)
        return kit

    Power(make_kit).run()
