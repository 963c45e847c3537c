"""A 128x64 OLED with an SH1107, which lies on its side: 64 columns by 16 pages."""

from firmware.drivers.oled import Oled
from firmware.drivers.panel_link import RUN_BYTES

# Display off, start line 0, page mode, all 128 lines scanned, of which the glass has the middle
# 64, clock, pre-charge, VCOMH, show RAM. With 64 lines scanned, each turn would need its offset.
_SETUP = b"\xae\xdc\x00\x20\xa8\x7f\xd3\x60\xd5\x51\xd9\x22\xdb\x35\xa4"
_TURNS = (b"\xa0\xc8", b"\xa1\xc8", b"\xa1\xc0", b"\xa0\xc0")


class Sh1107(Oled):
    """Its bytes run along the long side, so `buffer` is MONO_HMSB where others have MONO_VLSB."""

    _PAGES = 16

    def show_box(self, left: int, top: int, right: int, bottom: int) -> None:
        super().show_box(top, left, bottom, right)

    def _set_up(self) -> int:
        link = self.link
        link.connect()
        link.command(_SETUP + _TURNS[self._turns])
        link.payload[:] = bytes(RUN_BYTES)
        for page in range(self._PAGES):
            for column in range(0, 64, RUN_BYTES):
                link.send(page, column, RUN_BYTES)
        return 0
