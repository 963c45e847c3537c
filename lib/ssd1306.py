"""A driver for the SSD1306, with the interface that tutorials use. Draw on it, then `show()`."""

from time import sleep_ms

from framebuf import MONO_VLSB, FrameBuffer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The chip's commands, under the names that programs pass to `write_cmd`.
SET_MEM_ADDR, SET_COL_ADDR, SET_PAGE_ADDR = 0x20, 0x21, 0x22
SET_DISP_START_LINE, SET_CONTRAST, SET_CHARGE_PUMP = 0x40, 0x81, 0x8D
SET_SEG_REMAP, SET_ENTIRE_ON, SET_NORM_INV, SET_MUX_RATIO = 0xA0, 0xA4, 0xA6, 0xA8
SET_IREF_SELECT, SET_DISP, SET_COM_OUT_DIR, SET_DISP_OFFSET = 0xAD, 0xAE, 0xC0, 0xD3
SET_DISP_CLK_DIV, SET_PRECHARGE, SET_COM_PIN_CFG, SET_VCOM_DESEL = 0xD5, 0xD9, 0xDA, 0xDB

_COLUMNS = 128


class SSD1306(FrameBuffer):
    """A subclass for each bus supplies `write_cmd` and `write_data`."""

    write_cmd: "Any"
    write_data: "Any"

    def __init__(self, width: int, height: int, external_vcc: bool) -> None:
        self.buffer = bytearray(width * (height // 8))
        super().__init__(self.buffer, width, height, MONO_VLSB)
        self.width, self.height, self.pages = width, height, height // 8
        self.external_vcc = external_vcc
        self.framebuf = self  # older programs draw on this
        self.init_display()

    def init_display(self) -> None:
        pump, precharge = (0x10, 0x22) if self.external_vcc else (0x14, 0xF1)
        row_order = 0x12 if 2 * self.height >= self.width else 0x02
        self._send(SET_DISP)
        self._send(SET_DISP_CLK_DIV, 0x80, SET_CHARGE_PUMP, pump, SET_PRECHARGE, precharge)
        self._send(SET_VCOM_DESEL, 0x30, SET_IREF_SELECT, 0x30, SET_CONTRAST, 255)
        self._send(SET_MUX_RATIO, self.height - 1, SET_COM_PIN_CFG, row_order)
        self._send(SET_DISP_OFFSET, 0, SET_DISP_START_LINE, SET_SEG_REMAP + 1, SET_COM_OUT_DIR + 8)
        self._send(SET_MEM_ADDR, 0)  # data runs on from each page into the next
        self._send(SET_ENTIRE_ON, SET_NORM_INV, SET_DISP + 1)
        self.fill(0)
        self.show()

    def show(self) -> None:
        left = (_COLUMNS - self.width) // 2  # a narrow glass lies on the middle columns
        self._send(SET_COL_ADDR, left, left + self.width - 1, SET_PAGE_ADDR, 0, self.pages - 1)
        self.write_data(self.buffer)

    def poweron(self) -> None:
        self._send(SET_DISP + 1)

    def poweroff(self) -> None:
        self._send(SET_DISP)

    def contrast(self, contrast: int) -> None:
        """From 0 to 255."""
        self._send(SET_CONTRAST, contrast)

    def invert(self, invert: int) -> None:
        self._send(SET_NORM_INV + invert % 2)

    def rotate(self, rotate: int) -> None:
        """True is the usual way up, and False is upside down. Call `show()` afterwards."""
        self._send(SET_COM_OUT_DIR + rotate % 2 * 8, SET_SEG_REMAP + rotate % 2)

    def _send(self, *commands: int) -> None:
        for command in commands:
            self.write_cmd(command)


class SSD1306_I2C(SSD1306):
    def __init__(
        self, width: int, height: int, i2c: "Any", addr: int = 0x3C, external_vcc: bool = False
    ) -> None:
        self.i2c, self.addr = i2c, addr
        self._one_command = bytearray(b"\x80\0")
        super().__init__(width, height, external_vcc)

    def write_cmd(self, cmd: int) -> None:
        self._one_command[1] = cmd & 255
        self.i2c.writeto(self.addr, self._one_command)

    def write_data(self, buf: bytearray) -> None:
        self.i2c.writevto(self.addr, (b"\x40", buf))


class SSD1306_SPI(SSD1306):
    def __init__(
        self,
        width: int,
        height: int,
        spi: "Any",
        dc: "Any",
        res: "Any",
        cs: "Any",
        external_vcc: bool = False,
    ) -> None:
        self.spi, self.dc, self.res, self.cs = spi, dc, res, cs
        self.rate = 10_000_000  # the most that the chip is rated for
        for pin in (cs, dc, res):
            pin.init(pin.OUT, value=1)
        for level, duration_ms in ((1, 1), (0, 10), (1, 0)):
            res(level)
            sleep_ms(duration_ms)
        super().__init__(width, height, external_vcc)

    def write_cmd(self, cmd: int) -> None:
        self._transfer(0, bytes((cmd & 255,)))

    def write_data(self, buf: bytearray) -> None:
        self._transfer(1, buf)

    def _transfer(self, is_data: int, data: "bytes | bytearray") -> None:
        self.spi.init(baudrate=self.rate, polarity=0, phase=0)  # another part may share the bus
        self.dc(is_data)
        self.cs(0)
        self.spi.write(data)
        self.cs(1)
