"""A 128x64 OLED with an SSD1306, SH1106 or SSD1309 controller."""

from time import ticks_diff, ticks_ms

from framebuf import MONO_HMSB, MONO_VLSB, FrameBuffer
from micropython import const

from firmware.drivers.frame_sender import FrameSender
from firmware.drivers.panel_link import PanelLink

_RETRY_MS = const(200)
_ETIMEDOUT = const(110)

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


class Oled(FrameBuffer):
    """A FrameBuffer with the stock ssd1306 driver's methods, that sends only what changed.

    `show` blocks, as the stock one does. A game draws on `canvas`, then calls `show_box` for
    what must be seen now, or `refresh` to have `work` send it piece by piece.

    A bus fault never raises. `online` turns False, the console names the cause once, and
    `work` keeps trying to set the panel up anew.
    """

    def __init__(self, link: PanelLink, chip: str = "auto", offset: int = 2) -> None:
        """`offset` is the first visible column of an SH1106, which has 132."""
        self.width = 128
        self.height = 64
        self.buffer = bytearray(1024)
        super().__init__(self.buffer, 128, 64, MONO_VLSB)
        self.link = link
        self.chip = self._wanted_chip = chip
        self._offset = offset
        self._sender = FrameSender(self.buffer, link)
        self._contrast = 0xCF
        self._inverted = 0
        self.powered = True
        self.online = False
        self.fault = ""
        self._status_works = False
        self._tried_at = ticks_ms()
        self._turns = -1
        self.turn(0)

    def init_display(self, quiet: bool = False) -> None:
        """Find the panel, set it up and clear it. The picture follows with `work` or `show`."""
        self._tried_at = ticks_ms()
        try:
            self._set_up()
        except OSError as error:
            if not quiet:
                self._lose(error)
            return
        if self.fault:
            print("panel: answering again")
        self.fault = ""
        self.online = True
        self.refresh()

    def poweroff(self) -> None:
        self.powered = False
        self.write_cmd(0xAE)

    def poweron(self) -> None:
        self.powered = True
        self.write_cmd(0xAF)

    def contrast(self, contrast: int) -> None:
        self._contrast = contrast
        self.write_cmd(0x81, contrast)

    def invert(self, invert: int) -> None:
        self._inverted = invert & 1
        self.write_cmd(0xA6 | self._inverted)

    def rotate(self, rotate: int) -> None:
        """As in the stock driver, 1 is the usual way up and 0 is upside down."""
        self.turn(0 if rotate else 2)

    def write_cmd(self, *command: int) -> None:
        if self.online:
            try:
                self.link.command(bytes(command))
            except OSError as error:
                self._lose(error)

    def show(self) -> None:
        if not (self.online or self.fault):
            self.init_display()
        self.refresh()
        while self.work():
            pass

    def turn(self, quarter_turns: int) -> None:
        """Turn the picture clockwise. After an odd number, `canvas` is 64 wide and 128 high."""
        if quarter_turns == self._turns:
            return
        self._turns = quarter_turns
        self.upright = bool(quarter_turns & 1)
        if self.upright:
            self.canvas = FrameBuffer(self.buffer, 64, 128, MONO_HMSB)
        else:
            self.canvas = FrameBuffer(self.buffer, 128, 64, MONO_VLSB)
        self._sender.set_layout(self.upright)
        self._changed = False
        if self.online:
            self.init_display()  # a new column order only applies to what is written after it

    def show_box(self, left: int, top: int, right: int, bottom: int) -> None:
        """Send this part of the canvas now. The edges are inclusive and must lie on it."""
        if self.upright:
            left, top = top, left
            right, bottom = bottom, right
        top >>= 3
        while self.online and top <= bottom >> 3:
            self._send(top, left, right - left + 1)
            top += 1

    def refresh(self) -> None:
        self._changed = True

    def work(self) -> bool:
        """Make at most one short write. Return whether there is more to do."""
        if not self.online:
            if ticks_diff(ticks_ms(), self._tried_at) >= _RETRY_MS:
                self.init_display()
            return self.online
        if self._changed:
            try:
                self._changed = self._sender.send_next_change()
            except OSError as error:
                self._lose(error)
        return self._changed

    def check(self) -> None:
        """Notice a panel that lost power between two writes: it answers, but stays dark."""
        if self.online and self.powered and self._status_works:
            try:
                if self.link.says_off():
                    self._lose(None)
            except OSError as error:
                self._lose(error)

    def _send(self, page: int, column: int, count: int) -> None:
        try:
            self._sender.send(page, column, count)
        except OSError as error:
            self._lose(error)

    def _set_up(self) -> None:
        link = self.link
        link.connect()
        link.command(_COMMON_SETUP)
        if self._wanted_chip == "auto":
            # An SSD1309 cannot be told from an SSD1306, and is happy with the same set-up.
            self.chip = "sh1106" if link.reads_back() else "ssd1306"
        link.command(_CHIP_SETUP[self.chip] + _TURNS[self._turns])
        link.command(bytes((0x81, self._contrast, 0xA6 | self._inverted)))
        if self.chip == "sh1106":
            mirrored = self._turns in (1, 2)
            self._sender.clear_panel(132, 4 - self._offset if mirrored else self._offset)
        else:
            self._sender.clear_panel(128, 0)
        # The status byte is trusted only on a panel where it follows off and on.
        said_off = self._status() is True
        if self.powered:
            link.command(b"\xaf")
            self._status_works = said_off and self._status() is False

    def _status(self) -> "bool | None":
        try:
            return self.link.says_off()
        except OSError:
            return None

    def _lose(self, error: "OSError | None") -> None:
        if not self.fault:
            if error is None:
                self.fault = "it lost power; check VCC and GND"
            elif error.errno == _ETIMEDOUT:
                self.fault = "the bus is stuck; check SDA and SCL for a short"
            elif self.online:
                self.fault = "it stopped answering; check for a loose wire"
            else:
                self.fault = "nothing answers; check SDA, SCL, VCC and GND"
            print("panel:", self.fault)
        self.online = False
        self._tried_at = ticks_ms()
