"""The drivers of one board."""

from micropython import const

from firmware.drivers.buttons import Buttons
from firmware.drivers.buzzer import Buzzer
from firmware.drivers.oled import Oled

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any


class Hardware:
    def __init__(
        self, wiring: "dict[str, Any]", oled: Oled, buttons: Buttons, buzzer: Buzzer
    ) -> None:
        self.repeat_delay_ms: int = wiring["repeat_delay_ms"]
        self.repeat_ms: int = wiring["repeat_ms"]
        self._wiring = wiring
        self.oled = oled
        self.buttons = buttons
        self.buzzer = buzzer

    def open_link(self) -> "Any":
        """The UART to another board, or None. Its pins are left alone until this is called."""
        from firmware.boards.link_pins import has_link
        from firmware.drivers.serial_link import open_serial_link

        return open_serial_link(self._wiring) if has_link(self._wiring) else None

    def link_id(self) -> int:
        from firmware.drivers.serial_link import link_id

        return link_id()

    def close(self) -> None:
        self.buzzer.tone(0)
        self.buttons.close()
