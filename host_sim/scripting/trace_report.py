"""What `tetris run` does with a trace: choosing from it, printing it and drawing it."""

import sys
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from host_sim.errors import InputError
from host_sim.pc_files import naming_in_errors
from host_sim.scripting.tracing import Dispatch

MOST_ARROWS = 500  # Mermaid refuses a text of more than 50,000 characters


def _patterns(options: Sequence[str]) -> list[str]:
    patterns = [part.strip() for option in options for part in option.split(",")]
    for pattern in patterns:
        if not all(pattern.split(":")) or pattern.count(":") > 1:
            raise InputError(f"{pattern!r} is no filter; write TASK, SIGNAL or TASK:SIGNAL")
    return patterns


def _matches(pattern: str, dispatch: Dispatch) -> bool:
    task, signal, sender = dispatch.task, dispatch.signal, dispatch.sender
    names = [f"{task}:{signal}"] if ":" in pattern else [task, signal, sender]
    return any(fnmatchcase(name.lower(), pattern.lower()) for name in names)


class SequenceDiagram:
    """In Mermaid's notation. An arrow that repeats is drawn once, in a loop."""

    def __init__(self) -> None:
        self._arrows: list[tuple[str, str, str]] = []
        self._counts: list[int] = []
        self.left_out = 0

    def add(self, dispatch: Dispatch, board: int = 0) -> None:
        label = f"{dispatch.signal} {dispatch.value}" if dispatch.value else dispatch.signal
        suffix = f" {board}" if board else ""
        arrow = (dispatch.sender + suffix, dispatch.task + suffix, label)
        if self._arrows[-1:] == [arrow] and not self.left_out:
            self._counts[-1] += 1
        elif len(self._arrows) < MOST_ARROWS:
            self._arrows.append(arrow)
            self._counts.append(1)
        else:
            self.left_out += 1

    def text(self) -> str:
        names = list(dict.fromkeys(name for arrow in self._arrows for name in arrow[:2]))
        names.sort(key=lambda name: name.split()[0] not in ("outside", "timer"))
        # A task may be called `end` or `loop`, which are Mermaid's own words.
        ids = {name: f"P{index}" for index, name in enumerate(names, 1)}
        lines = [f"participant {ids[name]} as {name}" for name in names]
        for (sender, task, label), count in zip(self._arrows, self._counts, strict=True):
            arrow = f"{ids[sender]}->>{ids[task]}: {label}"
            lines += [arrow] if count == 1 else [f"loop {count} times", "    " + arrow, "end"]
        return "".join(["sequenceDiagram\n", *(f"    {line}\n" for line in lines)])


class TraceReport:
    def __init__(
        self,
        printed: bool = True,
        only: Sequence[str] = (),
        skip: Sequence[str] = (),
        mermaid: Path | None = None,
    ) -> None:
        self._printed = printed
        self._only, self._skip = _patterns(only), _patterns(skip)
        self._unmatched = dict.fromkeys(self._only + self._skip)
        self.mermaid = mermaid
        self._diagram = SequenceDiagram()

    def take(self, dispatch: Dispatch, board: int = 0) -> bool:
        """`board` is its number, where there are two. Return whether the filters keep it."""
        matched = {pattern for pattern in self._only + self._skip if _matches(pattern, dispatch)}
        for pattern in matched:
            self._unmatched.pop(pattern, None)
        is_kept = matched.isdisjoint(self._skip) and bool(matched or not self._only)
        if is_kept:
            self._diagram.add(dispatch, board)
            if self._printed:
                print(f"{board}:{dispatch.line}" if board else dispatch.line, file=sys.stderr)
        return is_kept

    def finish(self) -> None:
        for pattern in self._unmatched:
            print(f"no task or signal in this run matches {pattern!r}", file=sys.stderr)
        if self.mermaid:
            text = self._diagram.text()
            if self.mermaid.suffix.lower() == ".md":
                text = f"```mermaid\n{text}```\n"
            with naming_in_errors(self.mermaid):
                self.mermaid.write_text(text, "utf-8")
            if self._diagram.left_out:
                print(
                    f"{self.mermaid} ends after {MOST_ARROWS} arrows; leave some out with --skip",
                    file=sys.stderr,
                )
