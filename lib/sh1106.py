"""A driver for the SH1106, with the interface that tutorials use. Draw on it, then `show()`.

As with the usual driver, most modules need `rotate=180` or `flip()` to be the right way up.
"""

from time import sleep_ms

from framebuf import MONO_HMSB, MONO_VLSB, FrameBuffer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CONTRAST, _COLUMN_ORDER, _INVERSE, _POWER, _PAGE, _ROW_ORDER = 0x81, 0xA0, 0xA6, 0xAE, 0xB0, 0xC0
_FIRST_COLUMN = (0x02, 0x10)  # the glass lies on columns 2 to 129 of the chip's 132


class SH1106(FrameBuffer):
    """A subclass for each bus supplies `write_cmd` and `write_data`."""

    write_cmd: "Any"
    write_data: "Any"
    res: "Any" = None
    delay = 0  # in ms, for a panel that is slow to light up

    def __init__(self, width: int, height: int, external_vcc: bool, rotate: int = 0) -> None:
        """At 90 or 270 degrees, you draw on a picture that is `height` wide."""
        self.width, self.height, self.pages = width, height, height // 8
        self.external_vcc = external_vcc
        self.rotate90, self.flip_en = rotate in (90, 270), rotate in (180, 270)
        self.bufsize = width * self.pages
        self.renderbuf = bytearray(self.bufsize)
        self.displaybuf = bytearray(self.bufsize) if self.rotate90 else self.renderbuf
        self._sent = [b""] * self.pages
        shape = (height, width, MONO_HMSB) if self.rotate90 else (width, height, MONO_VLSB)
        super().__init__(self.renderbuf, *shape)
        self.init_display()

    def init_display(self) -> None:
        self.reset()
        self.fill(0)
        self.flip(self.flip_en)
        self.poweron()

    def show(self, full_update: bool = False) -> None:
        """It sends the pages that have changed."""
        for page in range(self.pages):
            start = page * self.width
            if self.rotate90:  # each row of the picture is a column of the glass
                for column in range(self.width):
                    self.displaybuf[start + column] = self.renderbuf[column * self.pages + page]
            data = bytes(self.displaybuf[start : start + self.width])
            if full_update or data != self._sent[page]:
                self._send(_PAGE + page, *_FIRST_COLUMN)
                self.write_data(data)
                self._sent[page] = data

    def flip(self, flag: "bool | None" = None, update: bool = True) -> None:
        """Turn the picture by 180 degrees, or say whether it is to be turned."""
        self.flip_en = not self.flip_en if flag is None else bool(flag)
        self._send(_COLUMN_ORDER + (self.flip_en != self.rotate90), _ROW_ORDER + 8 * self.flip_en)
        if update:
            self.show(True)

    rotate = flip

    def poweron(self) -> None:
        self._send(_POWER + 1)
        sleep_ms(self.delay)

    def poweroff(self) -> None:
        self._send(_POWER)

    def sleep(self, value: bool) -> None:
        self._send(_POWER if value else _POWER + 1)

    def contrast(self, contrast: int) -> None:
        """From 0 to 255."""
        self._send(_CONTRAST, contrast)

    def invert(self, invert: int) -> None:
        self._send(_INVERSE + invert % 2)

    def reset(self, res: "Any" = None) -> None:
        pin = res or self.res
        if pin:
            for level, duration_ms in ((1, 1), (0, 20), (1, 20)):
                pin.init(pin.OUT, value=level)
                sleep_ms(duration_ms)

    def _send(self, *commands: int) -> None:
        for command in commands:
            self.write_cmd(command)


class SH1106_I2C(SH1106):
    def __init__(
        self,
        width: int,
        height: int,
        i2c: "Any",
        res: "Any" = None,
        addr: int = 0x3C,
        rotate: int = 0,
        external_vcc: bool = False,
        delay: int = 0,
    ) -> None:
        self.i2c, self.res, self.addr, self.delay = i2c, res, addr, delay
        super().__init__(width, height, external_vcc, rotate)

    def write_cmd(self, cmd: int) -> None:
        self.i2c.writeto(self.addr, bytes((0x80, cmd & 255)))

    def write_data(self, buf: bytes) -> None:
        self.i2c.writevto(self.addr, (b"\x40", buf))


class SH1106_SPI(SH1106):
    def __init__(
        self,
        width: int,
        height: int,
        spi: "Any",
        dc: "Any",
        res: "Any" = None,
        cs: "Any" = None,
        rotate: int = 0,
        external_vcc: bool = False,
        delay: int = 0,
    ) -> None:
        self.spi, self.dc, self.res, self.cs, self.delay = spi, dc, res, cs, delay
        for pin in (cs, dc):
            if pin:
                pin.init(pin.OUT, value=1)
        super().__init__(width, height, external_vcc, rotate)

    def write_cmd(self, cmd: int) -> None:
        self._transfer(0, bytes((cmd & 255,)))

    def write_data(self, buf: bytes) -> None:
        self._transfer(1, buf)

    def _transfer(self, is_data: int, data: bytes) -> None:
        self.dc(is_data)
        if self.cs:
            self.cs(0)
        self.spi.write(data)
        if self.cs:
            self.cs(1)
