"""`tetris watch`: from finding the board to the table at the end."""

import os
import signal
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from PIL import Image

from host_sim.errors import InputError, ToolError
from host_sim.front_ends.picture import enlarged
from host_sim.hardware.oled_chip import HEIGHT, WIDTH
from host_sim.scripting.trace_report import TraceReport
from tools.board.board_link import ANSWER_TIMEOUT_S, BoardLink
from tools.board.raw_repl import RawRepl, Silence
from tools.watch.figures import HEADING, in_columns
from tools.watch.recording import Recording
from tools.watch.session import Session
from tools.watch.starting import Starter
from tools.watch.views import WatchedBoard

_LEAVING_US = 3_000_000  # a board that is stuck in a handler never gets to the end of its log
_COLUMNS = 100
_NO_VIEW = "use --seconds N, which needs neither"


@dataclass
class Wishes:
    port: str | None = None
    board: str | None = None
    main: Path | None = None
    in_terminal: bool = False
    seconds: int | None = None
    record: Path | None = None
    shot: Path | None = None
    scale: int = 1


class _Cable:
    """The port, with its faults named. After one, the board goes on alone."""

    def __init__(self, repl: RawRepl, name: str) -> None:
        self._repl = repl
        self._name = name
        self._heard_at = monotonic()

    def read(self) -> bytes:
        with self._naming_faults():
            return self._repl.read()

    def write(self, data: bytes) -> None:
        with self._naming_faults():
            self._repl.write(data)

    def check(self, has_heard: bool) -> None:
        if has_heard:
            self._heard_at = monotonic()
        elif monotonic() - self._heard_at > ANSWER_TIMEOUT_S:
            raise ToolError(f"the board on {self._name} has stopped reporting; did it restart?")

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, Silence):
            raise ToolError(f"the connection to {self._name} was lost") from None


def needs_terminal(is_asked_for: bool) -> bool:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "1")  # some terminals never answer
    from host_sim.front_ends.window import open_display

    if not is_asked_for and open_display():
        return False
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        lacking = "no terminal" if is_asked_for else "no display and no terminal"
        raise ToolError(f"there is {lacking} to watch in; {_NO_VIEW}")
    return True


def watch(wishes: Wishes, report: TraceReport) -> None:
    for path in filter(None, (wishes.record, wishes.shot)):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"{path} cannot be written: it must be a file in a folder that exists")
    if wishes.record and wishes.main and wishes.record.resolve() == wishes.main.resolve():
        raise InputError(f"{wishes.record} would be overwritten; give the recording another name")
    with ExitStack() as stack:
        with BoardLink(wishes.port) as link:
            try:
                starter = Starter(link, wishes.board, wishes.main)
                repl = stack.enter_context(closing(starter.start(wishes.record, wishes.shot)))
            except (ToolError, OSError):
                link.restart_if_connected()
                raise
        cable = _Cable(repl, link.port)
        session = Session(cable, starter.target, report)
        if wishes.record:
            file = stack.enter_context(wishes.record.open("wb"))
            session.recording = Recording(file, starter.target.title, session.words_for)
        try:
            _follow(session, cable, wishes)
        finally:
            _finish(session, wishes, starter.notes)
    if session.has_crashed:
        raise ToolError("the board's program crashed; its traceback is above")
    if session.recording and session.recording.gaps:
        raise ToolError(f"{wishes.record} is not whole: {'; '.join(session.recording.gaps)}")


@contextmanager
def _noting_ctrl_c() -> Iterator[Callable[[], bool]]:
    """An exception in the middle of a frame would lose that frame."""
    presses: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield lambda: bool(presses)
    finally:
        signal.signal(signal.SIGINT, usual)


def _follow(session: Session, cable: _Cable, wishes: Wishes) -> None:
    session.last_us = wishes.seconds and wishes.seconds * 1_000_000
    with _noting_ctrl_c() as is_interrupted:

        def serve() -> bool:
            cable.check(session.exchange())
            is_over = session.last_us is not None and session.clock.now_us >= session.last_us
            return not (is_over or is_interrupted())

        if wishes.seconds:
            while serve():
                pass
        else:
            _show(WatchedBoard(session, serve), session.target.title, wishes.in_terminal)
            session.console = sys.stderr.write
    session.frames.leave()
    deadline_us = session.clock.now_us + _LEAVING_US
    while not session.has_left and session.clock.now_us < deadline_us:
        cable.check(session.exchange())


def _show(board: WatchedBoard, title: str, in_terminal: bool) -> None:
    if in_terminal:
        from tools.watch.terminal import WatchTerminal

        WatchTerminal(board).run()
    else:
        from tools.watch.window import WatchWindow

        WatchWindow(board, title).run()


def _finish(session: Session, wishes: Wishes, notes: list[str]) -> None:
    """Also after a pulled cable: what has come so far is still of use."""
    session.console = sys.stderr.write
    if session.recording:
        session.recording.close(session.has_left)
    session.finish()
    if wishes.shot:
        mask = Image.frombytes("L", (WIDTH, HEIGHT), session.panel.chip().pixels())
        enlarged(mask.point(lambda lit: 255 * lit), wishes.scale).save(wishes.shot, "PNG")
    rows = session.figures.handler_rows()
    print(f"{session.target.title}, watched for {session.clock.now_us / 1e6:.1f} s\n")
    print(*in_columns([HEADING, *rows]) if rows else ["No signal was handled."], "", sep="\n")
    print(*session.figures.lines(), sep="\n")
    for remark in (*_remarks(session, wishes), *notes):
        print(textwrap.fill(remark, _COLUMNS))


def _remarks(session: Session, wishes: Wishes) -> Iterator[str]:
    if session.figures.dropped:
        yield "Some records came faster than the cable took them, so the counts are too low."
    if session.has_no_panel:
        yield "No panel answered, so the watcher stood in for one. A real one takes more time."
    if session.ran_out_of_heap:
        yield "The watcher takes heap too. The plain build, as on a Pico, has the most to spare."
    if session.has_ended:
        yield "The program has ended."
    if session.recording:
        yield f"Games in {wishes.record}: {session.recording.games}"
