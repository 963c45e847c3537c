"""A Unix MicroPython behind a serial port, for the real tools to talk to."""

import json
import os
import select
import shutil
import subprocess
import threading

import pytest

from tests.conftest import ROOT
from tools.building.images.out_folder import write_files

F411, SMALL_PICO = ("fat", 128), ("littlefs", 100)  # kind and blocks


def raw_pty():
    tty = pytest.importorskip("tty", reason="needs a pty, which Windows lacks")
    master, slave = os.openpty()
    tty.setraw(slave)
    return master, slave


class PtyBoard:
    """Its files lie in `folder`, or after `format` in a real filesystem."""

    def __init__(self, micropython, folder):
        self.folder = folder / "board"
        self.folder.mkdir()
        self.bytes_until_cut = None
        self.unplugs_at_ctrl_c = False
        self._micropython = micropython
        self._filesystem = None
        self._host, self._host_end = raw_pty()
        self.port = os.ttyname(self._host_end)
        self._process = None
        self.power_on()

    def power_on(self, **options):
        """With runs=["boot.py", "main.py"], it starts them as a board does."""
        self.power_off()
        if self._filesystem:
            options["filesystem"] = self._filesystem
        self._options = options
        self._bridge = threading.Thread(target=self._serve, args=(self._start(options),))
        self._bridge.daemon = True
        self._bridge.start()

    def is_on(self):
        return self._bridge.is_alive()

    def power_off(self):
        while self._process and self._bridge.is_alive():  # it may be in a soft reset
            self._process.kill()
            self._bridge.join(0.05)

    def close(self):
        self.power_off()
        if self._host is not None:
            os.close(self._host)
        os.close(self._host_end)

    def format(self, filesystem, files, free=None):
        """Put the files in a new filesystem, and fill it until `free` blocks are left."""
        self.power_off()
        self._filesystem = filesystem
        self._empty_folder()
        write_files(files, self.folder)
        (self.folder.parent / "flash.bin").write_bytes(b"\xff" * 4096 * filesystem[1])
        self._on_flash_chip("pack", free)
        (self.folder.parent / "erases").write_text("")

    def files(self):
        if self._filesystem:
            self._empty_folder()
            self._on_flash_chip("unpack")
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def wait_for(self, text):
        said = b""
        while text not in said:
            said += os.read(self._host_end, 4096)

    def restarts(self):
        return self._count("restarts")

    def erases(self):
        return self._count("erases")

    def _count(self, name):
        log = self.folder.parent / name
        return len(log.read_text()) if log.exists() else 0

    def _empty_folder(self):
        for path in self.folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def _on_flash_chip(self, function, *more):
        arguments = (str(self.folder), *self._filesystem, *more)
        code = f"import flash_chip; flash_chip.{function}{arguments!r}"
        subprocess.run(
            [self._micropython, "-c", code], cwd=ROOT / "tests/support/portable", check=True
        )

    def _start(self, options):
        board, board_end = raw_pty()
        (self.folder.parent / "ctrl_c").unlink(missing_ok=True)
        program = ROOT / "tests/support/portable" / "bench_board.py"
        self._process = subprocess.Popen(
            [self._micropython, "-i", program, ROOT, json.dumps(options)],
            cwd=self.folder, stdin=board_end, stdout=board_end, stderr=board_end,
        )  # fmt: skip
        os.close(board_end)
        said = b""
        while (b"powered on" if options.get("runs") else b">>> ") not in said:
            said += os.read(board, 1)
        return board

    def _serve(self, board):
        """A soft reset ends the process. A board comes back in the raw REPL, without main.py."""
        self._carry(board)
        while self._process.wait() == 0:
            runs = [name for name in self._options.get("runs", ()) if name != "main.py"]
            board = self._start(self._options | {"runs": runs, "safe_mode": False})
            os.write(self._host, b"MPY: soft reboot\r\n")
            self._carry(board, at_prompt=b"\x01", has_prompted=not runs)

    def _carry(self, board, at_prompt=b"", has_prompted=False):
        said = b">>> " * has_prompted
        try:
            while True:
                if at_prompt and b">>> " in said:
                    os.write(board, at_prompt)
                    at_prompt = b""
                for end in select.select([board, self._host], [], [])[0]:
                    data = os.read(end, 4096)
                    if not data:
                        return
                    if end == board:
                        said = said[-4:] + data
                        os.write(self._host, data)
                    else:
                        self._take(board, data)
        except OSError:  # the board's end has closed
            return
        finally:
            os.close(board)

    def _take(self, board, data):
        if (self.folder.parent / "dirty").exists():
            return  # a Nucleo on 1.22 is deaf while it erases, which it now may at any time
        if b"\x03" in data and self.unplugs_at_ctrl_c:
            self._process.kill()
            os.close(self._host)
            self._host = None
            raise OSError
        if b"\x03" in data:
            (self.folder.parent / "ctrl_c").touch()  # SIGINT could end the process
        os.write(board, data)
        if self.bytes_until_cut is not None:
            self.bytes_until_cut -= len(data)
            if self.bytes_until_cut < 0:
                self.bytes_until_cut = None
                self._process.kill()
