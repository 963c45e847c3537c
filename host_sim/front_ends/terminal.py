"""`tetris play --terminal`: the same firmware, drawn with characters."""

import signal
import sys
from collections import deque
from itertools import groupby, islice

import blessed

from host_sim.errors import ToolError
from host_sim.front_ends.keyboard import KIT_KEYS, Keyboard, is_key
from host_sim.front_ends.live import LiveBoard
from host_sim.front_ends.picture import WHITE, Colour, panel_picture
from host_sim.front_ends.text_picture import character_size, text_rows

KEY_HELP = (
    "Arrows move, turn, drop  Space hard drop  C hold  Z turn back",
    "Enter OK   Esc back, pause   J K L the kit's buttons   Q quit",
)
FRAMES_PER_TAP = 3  # one down and two up: quicker than a keyboard repeats
FRAMES_PER_KIT_KEY = 9  # long enough for two to overlap in a chord, and too short to repeat
MOST_WAITING_TAPS = 32
FRAMES_PER_PICTURE = 3
MOST_PRINTS = 10_000  # the latest are shown again on leaving
LED_LIT, LED_DARK = "\u25cf", "\u25cb"
REPORT_FOCUS, STOP_REPORTING_FOCUS = "\x1b[?1004h", "\x1b[?1004l"
SEQUENCE_START, FOCUS_LOST = "\x1b[", "\x1b[O"


class TerminalPlayer:
    """A terminal reports no release, so each key is a tap, and the keyboard does the repeating."""

    def __init__(self, live: LiveBoard, tinted: bool) -> None:
        self._live = live
        self._tinted = tinted
        self._terminal = blessed.Terminal()
        self._keyboard = Keyboard(live)
        self._taps: deque[str] = deque()
        self._kit_keys: dict[str, int] = {}  # the frame in which each is let go
        self._said: deque[str] = deque(maxlen=MOST_PRINTS)
        self._tap_age = 0
        self._frames = 0
        self._drawn: object = None
        self._size = (0, 0)
        self._lines: dict[int, str] = {}

    def run(self) -> None:
        terminal = self._terminal
        if not terminal.does_styling or not terminal.move_xy(1, 1):
            raise ToolError("this terminal cannot move its cursor; set TERM, as in TERM=xterm")
        if "utf" not in sys.stdout.encoding.lower():
            raise ToolError("this terminal is not set to UTF-8; try LC_ALL=C.UTF-8")
        self._live.simulator.console = self._said.append
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):  # unwind, so that the terminal is restored
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
        if hasattr(signal, "SIGTSTP"):  # stopped here, the shell would get our screen and modes
            signal.signal(signal.SIGTSTP, lambda *_: self._taps.append("p"))
        try:
            with terminal.fullscreen(), terminal.cbreak(), terminal.hidden_cursor():
                print(REPORT_FOCUS, end="")
                try:
                    self._live.run(self._frame)
                finally:
                    print(STOP_REPORTING_FOCUS + terminal.normal, end="", flush=True)
        finally:
            sys.stderr.write("".join(self._said))

    def _frame(self) -> bool:
        while key := self._terminal.inkey(timeout=0, esc_delay=0.02):
            text = str(key)
            if text == SEQUENCE_START:  # of one that blessed does not know, such as lost focus
                text += self._terminal.inkey(timeout=0.02)
            name = (key.name or "")[4:] if key.is_sequence else text
            name = "space" if name == " " else name.lower()
            if name == "q":
                return False
            if text == FOCUS_LOST:
                self._live.pause_game()
            elif name in KIT_KEYS:
                self._keyboard.press(name)
                self._kit_keys[name] = self._frames + FRAMES_PER_KIT_KEY
            elif is_key(name) and len(self._taps) < MOST_WAITING_TAPS:
                self._taps.append(name)
        for name, last_frame in self._kit_keys.items():
            if last_frame == self._frames:
                self._keyboard.release(name)
        self._advance_tap()
        self._keyboard.frame()
        self._frames += 1
        if self._frames % FRAMES_PER_PICTURE == 0:
            self._draw()
        return True

    def _advance_tap(self) -> None:
        if self._taps:
            if self._tap_age:
                self._keyboard.release(self._taps[0])
            else:
                self._keyboard.press(self._taps[0])
            self._tap_age = (self._tap_age + 1) % FRAMES_PER_TAP
            if not self._tap_age:
                self._taps.popleft()

    def _draw(self) -> None:
        terminal = self._terminal
        size = (terminal.width, terminal.height)
        status = self._status()
        if self._drawn == (shown := (self._live.simulator.panel.changes, size, status)):
            return
        self._drawn = shown
        lines = self._layout(*size, status)
        output = ""
        if size != self._size or len(lines) != len(self._lines):
            self._size, self._lines = size, {}
            output = terminal.normal + terminal.clear
        for row, line in enumerate(lines):
            if self._lines.get(row) != line:
                self._lines[row] = line
                output += terminal.move_xy(0, row) + line
        print(output, end="", flush=True)

    def _status(self) -> str:
        """The LED and the last line printed, which are all that a first program has to show."""
        simulator = self._live.simulator
        lit = simulator.circuit.led_brightness() > 0
        if not (simulator.main or lit):
            return ""
        latest = "".join(reversed(list(islice(reversed(self._said), 40)))).rstrip()
        line = "".join(filter(str.isprintable, latest.rpartition("\n")[2]))
        return f"LED {LED_LIT if lit else LED_DARK}  {line}"

    def _layout(self, columns: int, rows: int, status: str) -> list[str]:
        picture = panel_picture(self._live.simulator, self._tinted)
        for blocks in (True, False):
            width, height = character_size(picture, blocks)
            height += bool(self._live.simulator.main)  # for the status
            if width <= columns and height <= rows:
                margin = " " * ((columns - width) // 2)
                lines = [margin + self._paint(row) for row in text_rows(picture, blocks)]
                footer = [text[: columns - 1].center(columns - 1) for text in KEY_HELP]
                status = (margin + status)[: columns - 1].ljust(columns - 1)
                return [*lines, status, *footer][:rows]
        self._live.pause_game()
        return [f"Make this {width} by {height} or larger. Q quits."[:columns]]

    def _paint(self, row: list[tuple[str, Colour]]) -> str:
        terminal = self._terminal
        if not self._tinted:
            return "".join(character for character, _ in row)
        return str(terminal.normal).join(
            ("" if colour == WHITE else terminal.color_rgb(*colour)) + "".join(c for c, _ in run)
            for colour, run in groupby(row, key=lambda cell: cell[1] if cell[0] != " " else WHITE)
        ) + str(terminal.normal)
