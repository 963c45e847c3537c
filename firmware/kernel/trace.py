"""Reports each dispatch by name. The game never loads this: you and the simulator do."""

from time import ticks_ms

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


def tracer(
    signal_modules: "tuple[object, ...]", write: "Callable[[str], object]" = print
) -> "Callable[[int, int, int], None]":
    """Return a hook for `Kernel.trace` that finds its names in the modules' constants."""
    tasks = {}
    signals = {}
    for module in signal_modules:
        for name in dir(module):
            if name.startswith("TASK_"):
                tasks[getattr(module, name)] = name[5:].lower()
            elif name.isupper():
                signals[getattr(module, name)] = name

    def report(task: int, signal: int, value: int) -> None:
        line = "%7s %-6s %s" % (ticks_ms(), tasks.get(task, task), signals.get(signal, signal))
        write("%s %d" % (line, value) if value else line)

    return report
