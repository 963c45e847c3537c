"""One watch: takes the board's frames, and keeps all that they tell."""

import json
import struct
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol

from host_sim.scripting.signal_names import SignalNames
from host_sim.scripting.trace_report import TraceReport
from host_sim.scripting.tracing import Dispatch
from host_sim.simulator import load_firmware
from tools.on_board.watch import protocol
from tools.watch.figures import Figures
from tools.watch.frames import Frames
from tools.watch.panel import Panel
from tools.watch.recording import Recording
from tools.watch.words import (
    OUTSIDE,
    TIMER,
    UNKNOWN,
    Answered,
    Began,
    BoardClock,
    Event,
    Message,
    Took,
    WordReader,
)

_SENDERS = {TIMER: "timer", OUTSIDE: "outside", UNKNOWN: "unknown"}
_WORDS = struct.Struct(f"<{protocol.PAYLOAD_BYTES // 4}i")
_LATEST = 40
_TRACEBACK = "Traceback (most recent call last):"


class Port(Protocol):
    def read(self) -> bytes: ...

    def write(self, data: bytes) -> None: ...


@dataclass
class Target:
    """What is known of the board before it starts."""

    title: str
    wiring: dict[str, Any]
    names: dict[str, SignalNames]  # by the folder of each program. The first one's is ""
    explain: Callable[[str], str] | None = None  # a traceback, if the build is linked
    has_panel: bool = True  # whether the heap has room for its copy, and for the keys
    is_tetris_alone: bool = False


class Session:
    def __init__(self, port: Port, target: Target, report: TraceReport) -> None:
        self.target = target
        self.frames = Frames(port.write, self._take_text)
        self.clock = BoardClock()
        self.panel = Panel(target.wiring)
        self.figures = Figures(target.has_panel)
        self.recording: Recording | None = None
        self.console: Callable[[str], object] = lambda text: sys.stderr.write(text)
        self.latest_signals: deque[str] = deque(maxlen=_LATEST)
        self.latest_prints: deque[str] = deque(maxlen=_LATEST)
        self.last_us: int | None = None  # later signals are left out of the trace
        self.screen = ""  # while Tetris runs
        self.ran_out_of_heap = False
        self.has_no_panel = self.has_ended = self.has_crashed = self.has_left = False
        self._port = port
        self._report = report
        self._signal_names = target.names[""]
        self._line_for = load_firmware("firmware.kernel.trace").line
        gui = load_firmware("firmware.gui.signals")
        never_timed = (gui.BUTTON_PRESSED, gui.BUTTON_RELEASED, gui.SCREEN_ENTRY)
        self._words = WordReader(self.clock, not target.explain, never_timed)
        self._texts = {protocol.PRINTED: b"", protocol.NEWS: b""}
        self._traceback = ""  # as far as it has come
        self._explained: deque[Future[str]] = deque()
        self._explainer = ThreadPoolExecutor(1)  # or the board would take us for gone

    def exchange(self) -> bool:
        """Read what has come, and answer it. Return whether there was a frame."""
        frames = self.frames.take(self._port.read())
        for kind, payload in frames:
            if kind < protocol.PICTURE_PARTS:
                self.panel.take(kind, payload)
            elif kind == protocol.WORDS:
                self._take_words(_WORDS.unpack(payload))
            elif kind == protocol.STATUS:
                self._take_status(_WORDS.unpack(payload))
            elif kind in self._texts:
                self._take_piece_of_text(kind, payload)
        self.figures.noise_to_pc = self.frames.noise_bytes
        while self._explained and self._explained[0].done():
            self._show(self._explained.popleft().result())
        return bool(frames)

    def finish(self) -> None:
        self._show(self._traceback)
        while self._explained:
            self._show(self._explained.popleft().result())
        self._explainer.shutdown()
        self._report.finish()

    def words_for(self, message: Message, sender: int) -> str:
        task, signal, sent_by = self._names(message, sender)
        return f"{task} {signal} {message.value} from {sent_by}"

    def _names(self, message: Message, sender: int = OUTSIDE) -> tuple[str, str, str]:
        names = self._signal_names
        sent_by = _SENDERS.get(sender) or names.task(sender)
        return names.task(message.task), names.signal(message.task, message.signal), sent_by

    def _take_status(self, status: tuple[int, ...]) -> None:
        self.clock.read(status[protocol.TIME])
        figures = self.figures
        figures.note_heap(status[protocol.FREE_HEAP])
        figures.fullest = status[protocol.FULLEST : protocol.FULLEST + 3]
        figures.dropped = status[protocol.DROP_COUNT]
        figures.noise_to_board = status[protocol.NOISE_COUNT]
        self.has_no_panel = bool(status[protocol.HAS_NO_PANEL])
        self.has_ended = bool(status[protocol.HAS_ENDED])
        self.has_left = bool(status[protocol.IS_LAST])

    def _take_words(self, words: tuple[int, ...]) -> None:
        for word in words[: (*words, 0).index(0)]:
            for event in self._words.read(word):
                self._take_event(event)

    def _take_event(self, event: Event) -> None:
        if isinstance(event, Began):
            self._trace(event)
            if self.recording:
                self.recording.take_dispatch(event)
        elif isinstance(event, Took):
            self.figures.handlers[self._names(event.message)[:2]].add(event.duration_us)
        elif isinstance(event, Answered):
            self.figures.presses.add(event.duration_us)
        elif event.is_vital and self.recording:
            self.recording.note_gap("the cable was too slow, and signals were dropped")

    def _trace(self, began: Began) -> None:
        if self.last_us is None or began.time_us <= self.last_us:
            task, signal, sender = self._names(began.message, began.sender)
            value = began.message.value
            line = self._line_for(began.time_us // 1000, task, signal, value, sender)
            if self._report.take(Dispatch(task, signal, value, sender, line)):
                self.latest_signals.append(line)

    def _take_piece_of_text(self, kind: int, payload: bytes) -> None:
        piece, is_last, _ = payload.partition(b"\0")
        self._texts[kind] += piece
        if is_last:
            text, self._texts[kind] = self._texts[kind].decode(errors="replace"), b""
            if kind == protocol.PRINTED:
                self._take_text(text)
            else:
                self._take_news(*json.loads(text))

    def _take_news(self, topic: str, facts: Any) -> None:
        if topic == "folder":
            folder = "/".join(facts.split("/")[-2:])
            self._signal_names = self.target.names.get(folder, self.target.names[""])
            return
        if topic == "screen":
            self.screen = facts
        if self.recording:
            self.recording.take_news(topic, facts)

    def _take_text(self, text: str) -> None:
        """A traceback is kept back until its last line, which is the first that is not indented."""
        for line in text.splitlines(keepends=True):
            if not (self._traceback or line.startswith(_TRACEBACK)):
                self._show(line)
                continue
            is_last = bool(self._traceback) and not line.startswith(" ")
            self._traceback += line
            if is_last:
                self._take_crash()

    def _take_crash(self) -> None:
        traceback, self._traceback, self.has_crashed = self._traceback, "", True
        self.ran_out_of_heap |= "\nMemoryError" in traceback
        if self.recording:
            self.recording.take_crash()
        if self.target.explain:
            self._explained.append(self._explainer.submit(self.target.explain, traceback))
        else:
            self._show(traceback)

    def _show(self, text: str) -> None:
        self.console(text)
        self.latest_prints.extend(filter(None, text.splitlines()))
