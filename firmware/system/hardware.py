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
        self.oled = oled
        self.buttons = buttons
        self.buzzer = buzzer

    def close(self) -> None:
        self.buzzer.tone(0)
        self.buttons.close()
