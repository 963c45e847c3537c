"""Asks to keep the power on while flash is erased."""

from micropython import const

from firmware.drivers.oled import Oled
from firmware.gui.font import BOLD
from firmware.gui.painter import Painter

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


def behind_power_sign(
    oled: Oled, painter: Painter, write: "Callable[[bytes], bool]", payload: bytes
) -> bool:
    """The sign is on the panel before the write begins, and the picture comes back after it."""
    picture = bytes(oled.buffer)
    painter.canvas.fill(0)
    painter.title(b"SAVING")
    painter.text_centred(BOLD, b"KEEP THE", painter.height // 2 - 4)
    painter.text_centred(BOLD, b"POWER ON", painter.height // 2 + 7)
    oled.show()
    try:
        return write(payload)
    finally:
        oled.buffer[:] = picture
        oled.refresh()
