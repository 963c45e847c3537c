"""Sets a panel up, and names its faults. That is rare, so this is loaded only when needed."""

from errno import ETIMEDOUT

from firmware.drivers.panel_link import RUN_BYTES, PanelLink

# Display off, clock, 64 rows, no offset, start line 0, row wiring, pre-charge, VCOMH, show RAM.
_COMMON_SETUP = b"\xae\xd5\x80\xa8\x3f\xd3\x00\x40\xda\x12\xd9\xf1\xdb\x40\xa4"
_CHIP_SETUP = {
    "ssd1306": b"\x8d\x14\x20\x02\x2e",  # charge pump, page mode, no scrolling
    "ssd1309": b"\x20\x02\x2e",
    "sh1106": b"\xad\x8b",  # its own charge pump; page mode is all that it has
}
# Column and row order for each quarter turn. An upright canvas is the frame transposed,
# and mirroring a transposed picture turns it, so the controller does that for free.
_TURNS = (b"\xa1\xc8", b"\xa0\xc8", b"\xa0\xc0", b"\xa1\xc0")


def set_up_panel(link: PanelLink, chip: str, quarter_turns: int) -> str:
    """Return the name of the chip, which is detected if it is "auto"."""
    link.connect()
    link.command(_COMMON_SETUP)
    if chip == "auto":
        # An SSD1309 cannot be told from an SSD1306, and is happy with the same set-up.
        chip = "sh1106" if _reads_back(link) else "ssd1306"
    link.command(_CHIP_SETUP[chip] + _TURNS[quarter_turns])
    return chip


def clear_panel(link: PanelLink, chip: str, offset: int, quarter_turns: int) -> int:
    """Zero all the controller's RAM, and return its column that the picture starts at."""
    columns = 132 if chip == "sh1106" else 128
    link.payload[:] = bytes(RUN_BYTES)
    for page in range(8):
        for column in range(0, columns, RUN_BYTES):
            link.send(page, column, min(columns - column, RUN_BYTES))
    if columns == 128:
        return 0
    return 4 - offset if quarter_turns in (1, 2) else offset  # those two mirror the columns


def switch_on(link: PanelLink) -> bool:
    """Return whether the status byte followed. Only then can it be trusted later."""
    said_off = _status(link) is True
    link.command(b"\xaf")
    return said_off and _status(link) is False


def cause_of(error: "OSError | None", was_online: bool) -> str:
    if error is None:
        return "it lost power; check VCC and GND"
    if error.errno == ETIMEDOUT:
        return "the bus is stuck; check SDA and SCL for a short"
    if was_online:
        return "it stopped answering; check for a loose wire"
    return "nothing answers; check SDA, SCL, VCC and GND"


def _reads_back(link: PanelLink) -> bool:
    """Only an SH1106 on I2C lets its RAM be read."""
    link.payload[:2] = b"\xa5\x3c"
    link.send(0, 2, 2)
    link.send(0, 2, 0)
    try:
        return link.read(3)[1:] == b"\xa5\x3c"  # after a dummy byte
    except OSError:
        return False


def _status(link: PanelLink) -> "bool | None":
    try:
        return link.says_off()
    except OSError:
        return None
