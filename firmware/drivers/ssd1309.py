"""What some SSD1309 modules need besides an SSD1306's set-up: a slow reset, and an offset."""

from time import ticks_diff, ticks_ms

from micropython import const

from firmware.drivers.oled import Oled
from firmware.drivers.panel_link import PanelLink
from firmware.drivers.panel_setup import clear_panel, set_up_panel

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

_RESET_MS = const(100)  # low for this long, and then high for as long


class Ssd1309(Oled):
    def __init__(self, link: PanelLink, offset: int = 0) -> None:
        super().__init__(link, "ssd1309", offset)
        self._reset_pin, link.reset = link.reset, None  # the link's own pulse is too short
        self._reset_steps = self.reset_in_steps()

    def reset_in_steps(self) -> "Iterator[int]":
        """Yields how many milliseconds to wait."""
        if self._reset_pin is not None:
            for level in (0, 1):
                self._reset_pin.value(level)
                yield _RESET_MS + 1  # a wait may begin late in a millisecond

    def work(self) -> bool:
        if self.online or self._reset_pin is None:
            return super().work()
        if ticks_diff(ticks_ms(), self._tried_at) > _RESET_MS:
            self._tried_at = ticks_ms()
            for _ in self._reset_steps:
                return False
            self._reset_steps = self.reset_in_steps()
            self.init_display()
        return self.online

    def _set_up(self) -> int:
        set_up_panel(self.link, self.chip, self._turns)
        # A module with an offset has 132 columns, as an SH1106 has.
        columns_of = "sh1106" if self._offset else self.chip
        return clear_panel(self.link, columns_of, self._offset, self._turns)
