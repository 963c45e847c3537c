"""Talks to a board through mpremote, and never waits for ever."""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO, Any

from serial.tools.list_ports import comports

from host_sim.errors import InputError, ToolError
from tools.building.build import write_files

# Raspberry Pi, MicroPython's own id, and the ST-Link of a Nucleo.
BOARD_VENDORS = (0x2E8A, 0xF055, 0x0483)
PICO_DEBUG_PROBE = (0x2E8A, 0x000C)
ANSWER_TIMEOUT_S = 8.0
COPY_TIMEOUT_S = 90.0  # a Nucleo's console runs at 115200 baud
REPORT_MARK = "@tetris "


def find_port() -> str:
    ports = sorted((port for port in comports() if port.vid), key=lambda port: port.device)
    boards = [p for p in ports if p.vid in BOARD_VENDORS and (p.vid, p.pid) != PICO_DEBUG_PROBE]
    if len(boards) == 1:
        return str(boards[0].device)
    listing = "".join(f"\n  {port.device}  {port.description}" for port in boards or ports)
    if boards:
        raise InputError(f"several boards are attached; choose one with --port:{listing}")
    raise ToolError(
        "no board was found. Attach it with a USB cable that carries data, and make sure that "
        "MicroPython is installed on it"
        + (f". If it is one of these, name it with --port:{listing}" if ports else "")
    )


def on_board_source(name: str) -> str:
    return (Path(__file__).parent.parent / "on_board" / f"{name}.py").read_text("utf-8")


def _pump(stream: IO[str], lines: "queue.Queue[str | None]") -> None:
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(None)


class BoardLink:
    def __init__(self, port: str | None = None) -> None:
        self.port = port or find_port()

    def run(
        self,
        source: str,
        on_report: Callable[[Any], None] = lambda report: None,
        patience_s: float = 0,
    ) -> None:
        """Run a program on the board. It reports by printing REPORT_MARK and a line of JSON."""

        def take(line: str) -> None:
            if REPORT_MARK in line:
                on_report(json.loads(line.partition(REPORT_MARK)[2]))

        self._mpremote(
            {"program.py": source.encode()},
            ["run", "program.py"],
            take,
            ANSWER_TIMEOUT_S + patience_s,
        )

    def copy(
        self, files: Mapping[str, bytes], on_file: Callable[[str], None] = lambda path: None
    ) -> None:
        def take(line: str) -> None:
            if line.startswith("cp "):
                on_file(line.split()[1])

        commands = [word for path in files for word in ("+", "cp", "-f", path, f":{path}")]
        if commands:
            self._mpremote(files, commands[1:], take, COPY_TIMEOUT_S)

    def sync(self) -> None:
        """STM32 keeps written blocks in RAM for a while."""
        self.run("import os\nif hasattr(os, 'sync'): os.sync()", patience_s=10)

    def restart(self) -> None:
        self._mpremote({}, ["reset"], lambda line: None, ANSWER_TIMEOUT_S)

    def _mpremote(
        self,
        files: Mapping[str, bytes],
        arguments: list[str],
        on_line: Callable[[str], None],
        quiet_limit_s: float,
    ) -> None:
        port = (
            os.path.abspath(self.port)
            if os.path.lexists(self.port) and os.name != "nt"
            else self.port
        )
        # `resume` spares the board a soft reset, and so a run of boot.py, on each call.
        command = [sys.executable, "-u", "-m", "mpremote", "connect", port, "resume", *arguments]
        said: list[str] = []
        lines: queue.Queue[str | None] = queue.Queue()
        with tempfile.TemporaryDirectory() as folder:
            write_files(files, Path(folder))
            process = subprocess.Popen(
                command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT, encoding="utf-8", errors="replace",
            )  # fmt: skip
            threading.Thread(target=_pump, args=(process.stdout, lines), daemon=True).start()
            try:
                while (line := lines.get(timeout=quiet_limit_s)) is not None:
                    said.append(line.rstrip())
                    on_line(line)
                failed = process.wait()
            except queue.Empty:
                raise ToolError(self._silent()) from None
            finally:
                process.kill()
                process.wait()
        if failed:
            raise ToolError(
                self._explain([line for line in said if line and REPORT_MARK not in line])
            )

    def _silent(self) -> str:
        return (
            f"{self.port} does not answer. Check that it is the board's port and that MicroPython "
            "is installed, then unplug the board and plug it in again"
        )

    def _explain(self, said: list[str]) -> str:
        text = "\n".join(said)
        if "failed to access" in text or "no device found" in text:
            if self.port.startswith(("/", ".")) and not os.path.exists(self.port):
                return f"there is no port {self.port}; is the board plugged in?"
            if os.path.exists(self.port) and not os.access(self.port, os.R_OK | os.W_OK):
                return f"you may not open {self.port}; join the dialout group and log in again"
            return (
                f"{self.port} is busy or is not a serial port; close Thonny or any serial monitor"
            )
        if "could not enter raw repl" in text:
            return self._silent()
        if "No space" in text or "ENOSPC" in text or "OSError: 28" in text:
            return "the board's filesystem is full; remove some files with mpremote and try again"
        if "serial" in text.lower() or "timeout" in text.lower() or "Input/output" in text:
            return f"the connection to {self.port} was lost; plug the board in and run this again"
        return f"the board on {self.port} reports: {said[-1] if said else 'nothing'}"
