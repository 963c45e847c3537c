"""A Unix MicroPython behind a serial port, for real mpremote to talk to."""

import json
import os
import select
import subprocess
import threading
import tty

from tests.conftest import ROOT


def raw_pty():
    master, slave = os.openpty()
    tty.setraw(slave)
    return master, slave


class PtyBoard:
    def __init__(self, micropython, folder):
        self.folder = folder / "board"
        self.folder.mkdir()
        self.bytes_until_cut = None
        self._micropython = micropython
        self._host, self._host_end = raw_pty()
        self.port = os.ttyname(self._host_end)
        self._process = None
        self.power_on()

    def power_on(self, **options):
        self.power_off()
        board, board_end = raw_pty()
        program = ROOT / "tests" / "portable" / "bench_board.py"
        self._process = subprocess.Popen(
            [self._micropython, "-i", program, ROOT, json.dumps(options)],
            cwd=self.folder, stdin=board_end, stdout=board_end, stderr=board_end,
        )  # fmt: skip
        os.close(board_end)
        said = b""
        while not said.endswith(b">>> "):
            said += os.read(board, 4096)
        self._bridge = threading.Thread(target=self._carry, args=(board,), daemon=True)
        self._bridge.start()

    def power_off(self):
        if self._process:
            self._process.kill()
            self._process.wait()
            self._bridge.join()

    def close(self):
        self.power_off()
        os.close(self._host)
        os.close(self._host_end)

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def restarts(self):
        log = self.folder.parent / "restarts"
        return len(log.read_text()) if log.exists() else 0

    def _carry(self, board):
        with open(board, "wb", buffering=0) as to_board:
            try:
                while True:
                    for end in select.select([board, self._host], [], [])[0]:
                        data = os.read(end, 4096)
                        if not data:
                            return
                        if end == board:
                            os.write(self._host, data)
                            continue
                        to_board.write(data)
                        if self.bytes_until_cut is not None:
                            self.bytes_until_cut -= len(data)
                            if self.bytes_until_cut < 0:
                                self.bytes_until_cut = None
                                self._process.kill()
            except OSError:  # the board's end has closed
                return
