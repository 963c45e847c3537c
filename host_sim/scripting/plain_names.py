"""Names a program's tasks and signals with no parser, so that it runs on MicroPython too."""

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_pc_open = open
_CONSTANT = r"([a-z_]+\.)?([A-Z][A-Z0-9_]*)"
# Where a signal stands: after a task in a call, first in a call of a screen, or beside `signal`.
_PLACES = (
    r"(post|post_input|discard|remove|is_running)\([\w.]+, *(" + _CONSTANT + ")",
    r"(set)\([\w.]+, *(" + _CONSTANT + ") *,",
    r"\.(after|cancel)\((" + _CONSTANT + ")",
    r"signal *(==|!=) *(" + _CONSTANT + ")",
    r"signal (not )?in [({[]([^)}]*)",
)


def constants_in(names: "dict[str, object]") -> "dict[str, int]":
    return {
        name: value
        for name, value in names.items()
        if type(value) is int and name.isupper() and name[0] != "_"
    }


def used_as_signals(lines: "Iterable[str]") -> "set[str]":
    places, names = [re.compile(place) for place in _PLACES], set()
    for line in lines:
        for place in places:
            rest = line.split("#")[0]
            while found := place.search(rest):
                names.update([name.strip().split(".")[-1] for name in found.group(2).split(",")])
                rest = rest.split(found.group(0), 1)[1]
    return names


class PlainNames:
    """From the modules called `signals`, and from the constants that a program uses as signals."""

    def __init__(self, loader: "Any") -> None:
        self._loader = loader
        self._tasks: dict[int, str] = {}
        self._signals: dict[int, str] = {}

    def task(self, task: int) -> str:
        if task not in self._tasks:
            self._look()
        return self._tasks.setdefault(task, str(task))

    def signal(self, signal: int) -> str:
        if signal not in self._signals:
            self._look()
        return self._signals.setdefault(signal, str(signal))

    def _look(self) -> None:
        own = [self._loader.program_names]
        for name, module in list(self._loader.modules.items()):
            if type(module) is type(re):  # and not a stand-in
                if name.split(".")[-1] == "signals":
                    self._learn(module.__dict__, None)
                if self._loader.own_path(module.__dict__):
                    own.append(module.__dict__)
        used: set[str] = set()
        for path in filter(None, map(self._loader.own_path, own)):
            with _pc_open(path, "rb") as file:
                used |= used_as_signals(line.decode() for line in file)
        for names in own:
            self._learn(names, used)

    def _learn(self, names: "dict[str, object]", used: "set[str] | None") -> None:
        for name, number in constants_in(names).items():
            if name.startswith("TASK_"):
                self._tasks[number] = name[5:].lower()
            elif not name.endswith("_MS") if used is None else name in used:
                self._signals[number] = name
