"""Finds the names of a running program's tasks and signals.

A signal is just a number, and `TICK = 1` looks like `PRIORITY = 1`. So the values come from the
loaded modules, and which of them are signals comes from how the source uses them.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

# The methods of Kernel and Timers that take a task and then a signal.
_ADDRESSING = ("post", "post_input", "discard", "set", "remove", "is_running")
# From the weakest sign that a constant is meant, to the strongest.
_IN_A_TABLE, _FOR_ANOTHER_TASK, _DECLARED, _USED, _FOR_THIS_TASK = range(5)


class _Use(NamedTuple):
    name: str  # dotted, as written
    sign: int
    task: str = ""  # the task that it is sent to, as written


class _Usage(NamedTuple):
    tasks: list[str]
    signals: list[_Use]


def _constants(node: ast.AST | None) -> list[str]:
    """The constants that an expression may come to, or that it lists."""
    if isinstance(node, ast.IfExp):
        return _constants(node.body) + _constants(node.orelse)
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return [name for item in node.elts for name in _constants(item)]
    if isinstance(node, ast.Name | ast.Attribute):
        name = ast.unparse(node)
        return [name] if name.rpartition(".")[2].isupper() else []
    return []


def _argument(call: ast.Call, place: int, keyword: str) -> ast.AST | None:
    named = [each.value for each in call.keywords if each.arg == keyword]
    return next(iter(call.args[place : place + 1] + named), None)


def _called(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def _compared_with_signal(tree: ast.AST) -> Iterator[str]:
    """A signal is whatever is called that, and the first parameter of a task's handler."""
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    given = [_argument(call, 2, "handler") for call in calls if _called(call) == "add_task"]
    handlers = {ast.unparse(node).rpartition(".")[2] for node in given if node}
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            names = ["signal"]
            if function.name in handlers:
                names += [each.arg for each in function.args.args if each.arg != "self"][:1]
            for node in ast.walk(function):
                sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
                if any(isinstance(side, ast.Name) and side.id in names for side in sides):
                    yield from (name for side in sides for name in _constants(side))


def _usage(source: bytes) -> _Usage:
    tree = ast.parse(source)
    usage = _Usage([], [_Use(name, _USED) for name in _compared_with_signal(tree)])
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            tasks = _constants(_argument(node, 0, "task"))
            is_task = any("TASK_" in name for name in tasks)
            if _called(node) == "add_task":
                usage.tasks.extend(tasks)
            elif _called(node) in ("after", "cancel"):  # a screen's timers
                signals = _constants(_argument(node, 0, "signal"))
                usage.signals.extend(_Use(name, _USED) for name in signals)
            elif _called(node) == "set" and len(node.args + node.keywords) < 3:  # a Storage's
                continue
            elif is_task or _called(node) in _ADDRESSING:
                for name in _constants(_argument(node, 1, "signal")):
                    usage.signals.extend(_Use(name, _USED, task) for task in tasks or [""])
        elif isinstance(node, ast.Dict):  # such as {TICK: on_tick}
            usage.signals.extend(
                _Use(name, _IN_A_TABLE)
                for key, value in zip(node.keys, node.values, strict=True)
                if isinstance(value, ast.Name | ast.Attribute | ast.Lambda)
                for name in _constants(key)
            )
    return usage


def _value(module: Any, dotted_name: str) -> int | None:
    for name in dotted_name.split("."):
        module = getattr(module, name, None)
    return module if type(module) is int else None


def _is_task(name: str) -> bool:
    return name.lstrip("_").startswith("TASK_")


class SignalNames:
    def __init__(self, modules: Mapping[str, Any], signal_modules: Sequence[Any] = ()) -> None:
        """`modules` is the board's `sys.modules`, and `signal_modules` count even if not in it."""
        self._modules = modules
        self._signal_modules = list(signal_modules)
        self._own: dict[Any, _Usage] = {}
        self._paths: dict[Any, str] = {}
        self._tasks: dict[int, str] = {}
        self._signals: dict[tuple[int, int], str] = {}

    def task(self, task: int) -> str:
        if task not in self._tasks:
            self._look_at_new_modules()
            added = [(each, name) for each, usage in self._own.items() for name in usage.tasks]
            declared = [
                (module, name)
                for module in (*self._signal_modules, *self._own)
                for name in vars(module)
                if _is_task(name)
            ]
            for module, name in added + declared:
                if _value(module, name) == task:
                    short = name.rpartition(".")[2].lstrip("_").removeprefix("TASK_")
                    self._tasks[task] = short.lower()
                    break
        return self._tasks.setdefault(task, str(task))

    def signal(self, task: int, signal: int) -> str:
        if (task, signal) not in self._signals:
            self._look_at_new_modules()
            found = [each for each in self._candidates(task, signal) if not each[1].endswith("_MS")]
            best = max(found, key=lambda pair: pair[0], default=None)
            self._signals[task, signal] = best[1].rpartition(".")[2] if best else str(signal)
        return self._signals[task, signal]

    def _candidates(self, task: int, signal: int) -> Iterator[tuple[int, str]]:
        for module, usage in self._own.items():
            addressed = {use.name for use in usage.signals if _value(module, use.task) is not None}
            for use in usage.signals:
                if _value(module, use.name) == signal:
                    if _value(module, use.task) == task:
                        yield _FOR_THIS_TASK, use.name
                    else:
                        yield _FOR_ANOTHER_TASK if use.name in addressed else use.sign, use.name
        for module in self._signal_modules:
            for name in vars(module):
                if name.isupper() and name[0] != "_" and not _is_task(name):
                    if _value(module, name) == signal:
                        yield _DECLARED, name

    def _look_at_new_modules(self) -> None:
        for name, module in list(self._modules.items()):
            if name.rpartition(".")[2] == "signals" and module not in self._signal_modules:
                self._signal_modules.append(module)
            if name.split(".")[0] != "firmware":
                # Behind a launcher, `__main__` is first its file, and then the program's.
                if (path := getattr(module, "__file__", None)) and path != self._paths.get(module):
                    self._paths[module] = path
                    self._own[module] = _usage(Path(path).read_bytes())
