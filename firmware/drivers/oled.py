"""A 128x64 OLED with an SSD1306, SH1106 or SSD1309 controller."""

from time import ticks_diff, ticks_ms

from framebuf import MONO_HMSB, MONO_VLSB, FrameBuffer
from micropython import const

from firmware.drivers.frame_sender import FrameSender
from firmware.drivers.panel_link import PanelLink

_RETRY_MS = const(200)


class Oled(FrameBuffer):
    """A FrameBuffer with the stock ssd1306 driver's methods, that sends only what changed.

    `show` blocks, as the stock one does. A game draws on `canvas`, then calls `show_box` for
    what must be seen now, or `refresh` to have `work` send it piece by piece.

    A bus fault never raises. `online` turns False, the console names the cause once, and
    `work` keeps trying to set the panel up anew.
    """

    _PAGES = 8  # of eight pixels each. A controller that lies on its side has 16

    def __init__(self, link: PanelLink, chip: str = "auto", offset: int = 2) -> None:
        """`offset` is the first visible column of an SH1106, which has 132."""
        self.width = 128
        self.height = 64
        self.buffer = bytearray(1024)
        super().__init__(self.buffer, 128, 64, MONO_VLSB if self._PAGES == 8 else MONO_HMSB)
        self.link = link
        self.chip = self._wanted_chip = chip
        self._offset = offset
        self._sender = FrameSender(self.buffer, link, self._PAGES)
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
        from firmware.drivers.panel_setup import switch_on

        self._tried_at = ticks_ms()
        try:
            self._sender.restart(self._set_up())
            self.link.command(bytes((0x81, self._contrast, 0xA6 | self._inverted)))
            if self.powered:
                self._status_works = switch_on(self.link)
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
        by_column = self.upright == (self._PAGES == 8)
        width = 64 if self.upright else 128
        self.canvas = FrameBuffer(
            self.buffer, width, 192 - width, MONO_HMSB if by_column else MONO_VLSB
        )
        self._sender.set_layout(by_column)
        self._changed = False
        if self.online:
            self.init_display()  # a new column order only applies to what is written after it

    def show_box(self, left: int, top: int, right: int, bottom: int) -> None:
        """Send this part of the canvas now. The edges are inclusive and must lie on it."""
        if not self.online:
            return
        try:
            if self.upright:
                self._sender.send_pages(left >> 3, right >> 3, top, bottom)
            else:
                self._sender.send_pages(top >> 3, bottom >> 3, left, right)
        except OSError as error:
            self._lose(error)

    def refresh(self) -> None:
        self._changed = True

    def is_sending(self) -> bool:
        """Whether the panel has yet to get all that `refresh` asked for."""
        return self.online and self._changed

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

    def _set_up(self) -> int:
        """Leave the panel cleared and off. Return its column that the picture starts at."""
        from firmware.drivers.panel_setup import clear_panel, set_up_panel

        self.chip = set_up_panel(self.link, self._wanted_chip, self._turns)
        return clear_panel(self.link, self.chip, self._offset, self._turns)

    def _lose(self, error: "OSError | None") -> None:
        if not self.fault:
            from firmware.drivers.panel_setup import cause_of

            self.fault = cause_of(error, self.online)
            print("panel:", self.fault)
        self.online = False
        self._tried_at = ticks_ms()
