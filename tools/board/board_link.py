"""Runs programs on a board and changes its files, and never waits for ever."""

import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic, sleep
from typing import Any, Self

from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

from host_sim.errors import InputError, ToolError
from tools.board.boot_drive import drive_advice
from tools.board.raw_repl import BoardError, RawRepl, Silence

# Raspberry Pi, MicroPython's own id, the ST-Link of a Nucleo, Espressif, and Adafruit. A USB serial
# bridge may be anything, and opening it may reset that, so it has to be named.
BOARD_VENDORS = (0x2E8A, 0xF055, 0x0483, 0x303A, 0x239A)
PICO_DEBUG_PROBE = (0x2E8A, 0x000C)
# Both count silence. A job may take as long as it likes.
ANSWER_TIMEOUT_S = 8.0
COPY_TIMEOUT_S = 20.0  # erasing flash stops the CPU
REPORT_MARK = "@tetris "
ENDED_BY_SOFT_RESET = ("linux", "darwin")  # the Unix port, by sys.platform
PIECE_BYTES = 768  # of a file, in one statement
PROGRAM_BYTES = 3000  # small programs, for small heaps
WAY_PAST = (
    "start an STM32 in safe mode; on a Pico, save the flash with picotool, erase it and install "
    "MicroPython again. docs/troubleshooting.md has the steps"
)

OnReport = Callable[[Any], None]
Step = tuple[str, ...]  # a function of `os` that takes paths, and those paths


def _is_a_board(port: ListPortInfo) -> bool:
    if port.vid in BOARD_VENDORS:
        return (port.vid, port.pid) != PICO_DEBUG_PROBE
    return "Board in FS mode" in port.description  # MicroPython's name on other makers' boards


def find_port() -> str:
    ports = sorted((port for port in comports() if port.vid), key=lambda port: port.device)
    boards = list(filter(_is_a_board, ports))
    if len(boards) == 1:
        return str(boards[0].device)
    listing = "".join(f"\n  {port.device}  {port.description}" for port in boards or ports)
    if boards:
        raise InputError(f"several boards are attached; choose one with --port:{listing}")
    if advice := drive_advice():
        others = f"\nIf you mean one of these instead, name it with --port:{listing}"
        raise ToolError(f"no board was found. {advice}{others if ports else ''}")
    raise ToolError(
        "no board was found. Attach it with a USB cable that carries data, and make sure that "
        "MicroPython is installed on it"
        + (f". If it is one of these, name it with --port:{listing}" if ports else "")
    )


def _device(port: str) -> str:
    """A port may be named as for `mpremote connect`: auto, id:SERIAL_NUMBER or port:DEVICE."""
    if port != "auto" and not port.startswith("id:"):
        return port.removeprefix("port:")
    for each in sorted(comports(), key=lambda each: each.device):
        if each.vid and (port == "auto" or port == f"id:{each.serial_number}"):
            return str(each.device)
    raise ToolError(f"there is no port {port}; is the board plugged in?")


def on_board_source(name: str) -> str:
    return (Path(__file__).parent.parent / "on_board" / f"{name}.py").read_text("utf-8")


class BoardLink:
    """Inside `with`, all calls share one connection. Outside, each makes its own."""

    def __init__(self, port: str | None = None) -> None:
        self.port = port or find_port()
        self._repl: RawRepl | None = None
        self._users = 0
        self._is_afresh = False

    def __enter__(self) -> Self:
        self._users += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._users -= 1
        if not self._users and self._repl:
            self._repl.leave()
            self._hang_up()

    def start_afresh(self) -> None:
        """Clear away what the board was running, once for each connection."""
        with self._talking():
            if self._is_afresh:
                return
            answers: list[Any] = []
            with suppress(BoardError):  # its heap may be full
                self._execute(on_board_source("probe"), answers.extend)
                self._execute(on_board_source("watchdog"))
            platform, has_run_something = answers or ("", True)
            # A board in safe mode has not, and a soft reset would start its boot.py.
            if has_run_something and platform not in ENDED_BY_SOFT_RESET:
                self._soft_reset()
                self._execute(on_board_source("watchdog"))
            self._execute(on_board_source("prepare"))
            self._is_afresh = True

    def run(
        self, source: str, on_report: OnReport = lambda report: None, patience_s: float = 0
    ) -> None:
        """Run a program on the board. It reports by printing REPORT_MARK and a line of JSON."""
        with self._talking():
            self._execute(source, on_report, ANSWER_TIMEOUT_S + patience_s, any_line_counts=True)

    def ask(self, source: str, on_report: OnReport) -> None:
        """As `run`, but only reports break the silence, whatever else the board prints."""
        with self._talking():
            self._execute(source, on_report)

    def copy(
        self,
        files: Mapping[str, bytes],
        on_file: Callable[[str], None] = lambda path: None,
        first: Iterable[Step] = (),
    ) -> None:
        """Take the `first` steps, then write the files."""
        statements = [(f"writer.do{step!r}", "") for step in first]
        for path, data in files.items():
            statements += _writing(path, data)
        if not statements:
            return
        with self._talking():
            self._execute(on_board_source("writer"))
            for program, paths in _programs(statements):
                self._execute(f"{program}writer.settle()", silence_s=COPY_TIMEOUT_S)
                for path in paths:
                    on_file(path)
            self._execute("writer.finish()\ndel writer", silence_s=COPY_TIMEOUT_S)

    def sync(self) -> None:
        """STM32 keeps written blocks in RAM for a while."""
        self.run("import os\nif hasattr(os, 'sync'): os.sync()", patience_s=10)

    def restart(self) -> None:
        with self._talking() as repl:
            repl.start("import machine, time\ntime.sleep_ms(100)\nmachine.reset()")
            with suppress(OSError, Silence, BoardError):  # it is gone before it can answer
                repl.follow(lambda line: False, 0.5)
                repl.leave()
            self._hang_up()

    def hand_over(self, programs: Iterable[str], line: str) -> RawRepl:
        """Run these on an empty heap, and start the line. The caller closes the connection."""
        with self:
            self._is_afresh = False
            self.start_afresh()
            with self._talking() as repl:
                for program in programs:
                    self._execute(program)
                repl.type_line(line)
            self._repl, self._is_afresh = None, False
        return repl

    def restart_if_connected(self) -> None:
        """After a failure: let the board run as before, unless it is the link that failed."""
        if self._repl:
            with suppress(ToolError):
                self.restart()

    @contextmanager
    def _talking(self) -> Iterator[RawRepl]:
        with self:
            try:
                yield self._repl or self._connect()
            except BoardError as error:
                raise ToolError(self._explain(str(error))) from None
            except BrokenPipeError:  # of our own output; pyserial wraps the port's
                raise
            except (Silence, OSError) as error:
                self._hang_up()
                what = "has fallen silent" if isinstance(error, Silence) else "was lost"
                raise ToolError(
                    f"the connection to {self.port} {what}; plug the board in and run this again"
                ) from None
            except KeyboardInterrupt:
                self._hang_up()
                raise

    def _connect(self) -> RawRepl:
        try:
            self._repl = repl = RawRepl(_device(self.port), ANSWER_TIMEOUT_S)
        except ToolError as error:
            raise ToolError(f"{error}\n{drive_advice()}".strip()) from None
        try:
            repl.enter()
            if repl.has_seen_reset:  # Ctrl-C may have struck before the filesystem was mounted
                repl.soft_reset()
        except ToolError:
            self._hang_up()
            raise
        except Silence:
            self._hang_up()
            raise ToolError(
                f"{self.port} does not answer. If it is the board's port and MicroPython is "
                "installed, then the board's own program (main.py or boot.py) catches Ctrl-C and "
                f"goes on or starts again. To get past that, {WAY_PAST}"
            ) from None
        except OSError:
            self._hang_up()
            raise ToolError(
                f"{self.port} went away at Ctrl-C. If the cable is sound, then the board's own "
                f"program (main.py) resets it or puts it to sleep. To get past that, {WAY_PAST}"
            ) from None
        return repl

    def _soft_reset(self) -> None:
        try:
            (self._repl or self._connect()).soft_reset()
        except Silence:
            self._hang_up()
            raise ToolError(
                f"the board's own program (boot.py) on {self.port} neither ends nor stops for "
                f"Ctrl-C. To get past it, {WAY_PAST}"
            ) from None
        except OSError:  # a board whose program has set up USB itself leaves the bus for a moment
            self._hang_up()
            deadline = monotonic() + ANSWER_TIMEOUT_S
            while not self._repl:
                sleep(0.5)
                try:
                    self._connect()
                except ToolError:
                    if monotonic() > deadline:
                        raise

    def _hang_up(self) -> None:
        if self._repl:
            self._repl.close()
        self._repl, self._is_afresh = None, False

    def _execute(
        self,
        source: str,
        on_report: OnReport | None = None,
        silence_s: float | None = None,
        any_line_counts: bool = False,
    ) -> None:
        def take(line: str) -> bool:
            _, mark, text = line.partition(REPORT_MARK)
            if mark and on_report:
                try:
                    report = json.loads(text)
                except ValueError:
                    garbled.append(line)
                else:
                    on_report(report)
            return any_line_counts or bool(mark)

        garbled: list[str] = []
        repl = self._repl or self._connect()
        repl.start(source)
        repl.follow(take, silence_s or ANSWER_TIMEOUT_S)
        if garbled:
            raise BoardError("garbled answers; does its boot.py start something that prints?")

    def _explain(self, error: str) -> str:
        if "No space" in error or "ENOSPC" in error or error == "OSError: 28":
            return "the board's filesystem is full; remove some files with mpremote and try again"
        return f"the board on {self.port} reports: {error}"


def _writing(path: str, data: bytes) -> Iterator[tuple[str, str]]:
    """Statements, each with the path of the file that it completes, if any."""
    yield f"writer.open({path!r})", ""
    for start in range(0, len(data), PIECE_BYTES):
        yield f"writer.write({b64encode(data[start : start + PIECE_BYTES])!r})", ""
    yield "writer.close()", path


def _programs(statements: Iterable[tuple[str, str]]) -> Iterator[tuple[str, list[str]]]:
    """Programs, each with the files that it completes."""
    program, paths = "", list[str]()
    for statement, path in statements:
        if len(program) >= PROGRAM_BYTES:
            yield program, paths
            program, paths = "", []
        program += f"{statement}\n"
        paths += [path] if path else []
    yield program, paths
