"""The scrolling that an SSD1306 does by itself, once it is told to."""

SET_UP_COMMANDS = (0x26, 0x27, 0x29, 0x2A)
_FRAMES_PER_STEP = (5, 64, 128, 256, 3, 4, 25, 2)  # by the command's code for the speed
_FRAME_US = 9500  # at the oscillator's usual speed
_ROWS = 64


class Scroll:
    def __init__(self) -> None:
        self.is_on = False
        self.step_us = _FRAMES_PER_STEP[0] * _FRAME_US
        self._fixed_rows, self._moving_rows = 0, _ROWS
        self._pages = range(0)
        self._right = True
        self._rows_per_step = 0
        self.rows_moved = 0

    def set_up(self, command: int, arguments: bytearray) -> None:
        self._right = command in (0x26, 0x29)
        self._pages = range(arguments[1] & 7, (arguments[3] & 7) + 1)
        self.step_us = _FRAMES_PER_STEP[arguments[2] & 7] * _FRAME_US
        self._rows_per_step = arguments[4] & 63 if command >= 0x29 else 0

    def set_area(self, fixed_rows: int, moving_rows: int) -> None:
        self._fixed_rows, self._moving_rows = fixed_rows & 63, moving_rows & 127

    def switch(self, on: bool) -> None:
        self.is_on, self.rows_moved = on, 0

    def step(self, ram: bytearray, columns: int) -> None:
        """Sideways it moves the RAM itself, which is why a program redraws after it stops."""
        for page in self._pages:
            start, end = page * columns, (page + 1) * columns
            cut = end - 1 if self._right else start + 1
            ram[start:end] = ram[cut:end] + ram[start:cut]
        self.rows_moved += self._rows_per_step

    def row_shown_at(self, row: int) -> int:
        place = row - self._fixed_rows
        if 0 <= place < self._moving_rows:
            return self._fixed_rows + (place + self.rows_moved) % self._moving_rows
        return row
