"""A program in a real pty, with a model of the terminal that shows it."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time

import pyte
from PIL import Image

from host_sim.front_ends.text_picture import text_rows
from tests.conftest import ROOT

PATIENCE_S = 60


class InTerminal:
    def __init__(self, command, columns=130, rows=40, **options):
        self._master, self._slave = os.openpty()
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self._modes = termios.tcgetattr(self._slave)
        self.screen = pyte.Screen(columns, rows)
        self.screen.write_process_input = self.type
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "COLUMNS", "LINES", "NO_COLOR", "PYTHONPATH")
        environment = {name: value for name, value in os.environ.items() if name not in hidden}
        environment |= {"TERM": "xterm-256color", "PYTHONUTF8": "1", "SDL_VIDEODRIVER": "none"}
        self.process = subprocess.Popen(
            command, stdin=self._slave, stdout=self._slave, stderr=self._slave, env=environment,
            **options,
        )  # fmt: skip

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def type(self, text):
        os.write(self._master, text.encode())

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self.read(0.05)

    def shows(self, text):
        return any(text in line for line in self.screen.display)

    def finish(self):
        """Wait for the exit, check that the terminal is as it was, and return the status."""
        self.wait_for(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        assert termios.tcgetattr(self._slave) == self._modes and not self.screen.cursor.hidden
        for mode in (b"1049", b"1004"):  # the second screen, and reports of focus
            assert self.output.rfind(b"\x1b[?%sl" % mode) > self.output.rfind(b"\x1b[?%sh" % mode)
        return self.process.returncode

    def read(self, timeout):
        data = (
            os.read(self._master, 65536)
            if select.select([self._master], [], [], timeout)[0]
            else b""
        )
        self.output += data
        self._stream.feed(data)
        return data


def shows_screen(terminal, name, blocks=True):
    with Image.open(ROOT / "tests" / "screens" / "wide" / f"{name}.png") as recording:
        rows = list(text_rows(recording.convert("RGB"), blocks))
    wanted = ["".join(character for character, _ in row).strip() for row in rows]
    return [line.strip() for line in terminal.screen.display[: len(wanted)]] == wanted
