"""Models of the SSD1306, SH1106, SSD1309 and SH1107, as seen from the bus and on the glass."""

from host_sim.hardware.oled_scroll import SET_UP_COMMANDS, Scroll

WIDTH = 128
HEIGHT = 64

_PAGE_MODE = 2
# How many bytes follow each command that has any.
_SHARED_ARGUMENTS = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_SSD_ARGUMENTS = {0x20: 1, 0x21: 2, 0x22: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2}
_OWN_ARGUMENTS = {
    "sh1107": {0xAD: 1, 0xDC: 1},
    "ssd1306": {0x8D: 1, 0xAD: 1},
    "sh1106": {0xAD: 1},
    "ssd1309": {0xFD: 1},
}
CHIPS = ("ssd1306", "sh1106", "ssd1309", "sh1107")


class OledChip:
    """Like the real ones, it ignores a command that it lacks and takes its arguments for more."""

    pages = 8

    def __init__(
        self, chip: str = "ssd1306", address: int = 0x3C, offset: int = 2, columns: int = 0
    ) -> None:
        """`offset` counts only with more than 128 `columns`, which an SH1106 always has."""
        self.address = address
        self._arguments = bytearray(6)
        self.changes = 0  # counts what may have changed the picture
        self.plugged = True
        self.ready_us = 0  # how long after power-on it starts to answer
        self.acks_left = -1  # if not negative, it stops answering after that many bytes
        self.acknowledges = True  # some modules listen, but cannot pull SDA low
        self.has_heard_sh1107 = False  # a command that only that chip has
        self.reset_us = 0  # how long a pulse on RES has to be, and the pause after it
        self.become(chip, offset, columns)

    def become(self, chip: str, offset: int = 2, columns: int = 0) -> None:
        self.chip = chip
        self.columns = columns or (132 if chip == "sh1106" else 128)
        self.offset = offset if self.columns > WIDTH else 0
        self._argument_counts = dict(_SHARED_ARGUMENTS)
        self._argument_counts.update(_OWN_ARGUMENTS[chip])
        if chip.startswith("ssd"):
            self._argument_counts.update(_SSD_ARGUMENTS)
        self.ram = bytearray(self.pages * self.columns)
        self.power_on()

    def power_on(self) -> None:
        noise = 0x5EED
        for index in range(len(self.ram)):
            noise = (noise * 75 + 74) % 65537
            self.ram[index] = noise & 255
        self.on = False
        self.pump = self.chip != "ssd1306"
        self.contrast = 0x7F
        self.inverted = False
        self.all_lit = False
        self.columns_mirrored = False
        self.rows_mirrored = False
        self.start_line = 0
        self.row_offset = 0
        self.rows = HEIGHT
        self.rows_interleaved = True
        self.scroll = Scroll()
        self._mode = _PAGE_MODE
        self._page = self._column = 0
        self._first_page = self._first_column = 0
        self._last_page, self._last_column = 7, self.columns - 1
        self._command = self._arguments_left = 0
        self._control = -1
        self._data_selected = self._dummy_read = False
        self.changes += 1

    def unplug(self) -> None:
        self.plugged = False
        self.power_on()

    def plug_in(self) -> None:
        self.plugged = True
        self.acks_left = -1

    # The bus.

    def i2c_start(self, address: int) -> bool:
        """Return whether the address is acknowledged."""
        self._control = -1
        self._dummy_read = True
        return self.plugged and address == self.address and self.acks_left != 0

    def i2c_write(self, byte: int) -> bool:
        if not self.plugged or self.acks_left == 0:
            return False
        if self.acks_left > 0:
            self.acks_left -= 1
        if self._control < 0:
            self._control = byte
            self._data_selected = byte & 0x40 != 0
            return True
        self.take(byte, self._data_selected)
        if self._control & 0x80:  # only one byte was announced
            self._control = -1
        return True

    def i2c_read(self) -> int:
        if not (self._data_selected and self.chip.startswith("sh")):
            return 0x03 if self.on else 0x43  # the status byte
        if self._dummy_read:
            self._dummy_read = False
            return 0
        self._column += 1
        return self.ram[self._ram_index(min(self._column, self.columns) - 1)]

    def take(self, byte: int, is_data: bool) -> None:
        if is_data:
            self._store(byte)
        elif self._arguments_left:
            self._arguments[self._argument_counts[self._command] - self._arguments_left] = byte
            self._arguments_left -= 1
            if not self._arguments_left:
                self._run_with_arguments(self._command, self._arguments[0], self._arguments[1])
        elif byte in self._argument_counts:
            self._command = byte
            self._arguments_left = self._argument_counts[byte]
        elif byte < 0x20 or 0xB0 <= byte < 0xB0 + self.pages:
            self._move_cursor(byte)
        else:
            self._run(byte)

    # The glass.

    def quarter_turns(self) -> int:
        """How far the picture is turned clockwise, going by the order of columns and rows."""
        if self.rows_mirrored:
            return 0 if self.columns_mirrored else 1
        return 3 if self.columns_mirrored else 2

    def is_lit(self) -> bool:
        return self.plugged and self.on and self.pump

    def pixels(self) -> bytes:
        """What the glass shows, row by row, one byte of 0 or 1 for each pixel."""
        picture = bytearray(WIDTH * HEIGHT)
        if not self.is_lit():
            return bytes(picture)
        for y in range(HEIGHT):
            line = y if self.rows_mirrored else HEIGHT - 1 - y
            if not self.rows_interleaved:
                line = line // 2 + line % 2 * 32
            if line >= self.rows:
                continue
            line = (self.scroll.row_shown_at(line) + self.start_line + self.row_offset) % HEIGHT
            start = (line >> 3) * self.columns + self.offset
            bit = line & 7
            picture[y * WIDTH : (y + 1) * WIDTH] = bytes(
                [
                    (byte >> bit & 1 | self.all_lit) ^ self.inverted
                    for byte in self.ram[start : start + WIDTH]
                ]
            )
        return bytes(picture)

    def _ram_index(self, column: int) -> int:
        # The column order takes effect as data is written, not on what RAM already holds.
        place = column if self.columns_mirrored else self.columns - 1 - column
        return self._page * self.columns + place

    def _store(self, byte: int) -> None:
        if self._column < self.columns and self.ram[self._ram_index(self._column)] != byte:
            self.ram[self._ram_index(self._column)] = byte
            self.changes += 1
        if self._mode == _PAGE_MODE:
            self._column += 1
            if self._column == self.columns and self.chip != "sh1106":
                self._column = 0
        elif self._mode == 0:
            if self._next_column():
                self._next_page()
        elif self._next_page():
            self._next_column()

    def _next_column(self) -> bool:
        wraps = self._column >= self._last_column
        self._column = self._first_column if wraps else self._column + 1
        return wraps

    def _next_page(self) -> bool:
        wraps = self._page >= self._last_page
        self._page = self._first_page if wraps else self._page + 1
        return wraps

    def _move_cursor(self, command: int) -> None:
        if self._mode != _PAGE_MODE:
            return
        if command >= 0xB0:
            self._page = command - 0xB0
        elif command >= 0x10:
            self._column = self._column & 15 | (command & 15) << 4
        else:
            self._column = self._column & 0xF0 | command

    def _run(self, command: int) -> None:
        if command & 0xFE == 0xAE:
            self.on = command == 0xAF
        elif command & 0xFE == 0xA0:
            self.columns_mirrored = command == 0xA1
        elif command & 0xFE == 0xA4:
            self.all_lit = command == 0xA5
        elif command & 0xFE == 0xA6:
            self.inverted = command == 0xA7
        elif command & 0xF0 == 0xC0:
            self.rows_mirrored = command & 8 != 0
        elif command & 0xC0 == 0x40:
            self.start_line = command & 63
        elif command & 0xFE == 0x2E and self.chip.startswith("ssd"):
            self.scroll.switch(command == 0x2F)
        elif command == 0xDC:
            self.has_heard_sh1107 = True
        self.changes += 1

    def _run_with_arguments(self, command: int, first: int, second: int) -> None:
        if command == 0x20:
            self._mode = first & 3
        elif command == 0x21:
            self._column = self._first_column = first & 127
            self._last_column = second & 127
        elif command == 0x22:
            self._page = self._first_page = first & 7
            self._last_page = second & 7
        elif command == 0x81:
            self.contrast = first
        elif command == 0x8D:
            self.pump = first & 4 != 0
        elif command == 0xAD and self.chip == "sh1106":
            self.pump = first & 1 != 0
        elif command == 0xA8:
            self.rows = (first & 63) + 1
        elif command == 0xD3:
            self.row_offset = first & 63
            self.has_heard_sh1107 = self.has_heard_sh1107 or first > 63
        elif command == 0xDA:
            self.rows_interleaved = first & 0x10 != 0
        elif command in SET_UP_COMMANDS:
            self.scroll.set_up(command, self._arguments)
        elif command == 0xA3:
            self.scroll.set_area(first, second)
        self.changes += 1
