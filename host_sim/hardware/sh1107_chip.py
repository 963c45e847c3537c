"""A model of the SH1107, behind a glass of 128x64 that is fitted as on the Pico-OLED-1.3."""

from host_sim.hardware.oled_chip import HEIGHT, WIDTH, OledChip

_LINES = 128
_FIRST_LINE_ON_GLASS = 32


class Sh1107Chip(OledChip):
    """Its RAM is 128 by 128. A page runs across the glass's long side, and a column along it."""

    pages = 16

    def __init__(self, address: int = 0x3C) -> None:
        super().__init__("sh1107", address)

    def power_on(self) -> None:
        super().power_on()
        self.rows = _LINES
        self._vertical = False

    def quarter_turns(self) -> int:
        if self.rows_mirrored:
            return 1 if self.columns_mirrored else 0
        return 2 if self.columns_mirrored else 3

    def pixels(self) -> bytes:
        picture = bytearray(WIDTH * HEIGHT)
        for scanned in range(self.rows if self.is_lit() else 0):
            line = (scanned - self.row_offset) % _LINES
            if self.rows_mirrored:
                line = (self.rows - 1 - line) % _LINES
            y = HEIGHT - 1 - (line - _FIRST_LINE_ON_GLASS)
            if 0 <= y < HEIGHT:
                column = (scanned + self.start_line) % _LINES
                for x in range(WIDTH):
                    segment = WIDTH - 1 - x if self.columns_mirrored else x
                    bit = self.ram[(segment >> 3) * _LINES + column] >> (segment & 7) & 1
                    picture[y * WIDTH + x] = (bit | self.all_lit) ^ self.inverted
        return bytes(picture)

    def _ram_index(self, column: int) -> int:
        return self._page * _LINES + column

    def _store(self, byte: int) -> None:
        page, column = self._page, self._column
        super()._store(byte)
        if self._vertical:
            self._page, self._column = (page + 1) % self.pages, column

    def _run(self, command: int) -> None:
        if command & 0xFE == 0x20:
            self._vertical = command == 0x21
        elif command & 0xC0 != 0x40:  # the others' start line
            super()._run(command)

    def _run_with_arguments(self, command: int, first: int, second: int) -> None:
        super()._run_with_arguments(command, first, second)
        if command == 0xA8:
            self.rows = first % _LINES + 1
        elif command == 0xD3:
            self.row_offset = first % _LINES
        elif command == 0xDC:
            self.start_line = first % _LINES
