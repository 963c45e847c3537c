"""What CPython can tell of a running program, and MicroPython cannot."""

import inspect
import traceback
from pathlib import Path

from host_sim.loading.cpython_loader import root_folder


def programs_line() -> str:
    """The innermost call of the program's own, on a line as in a traceback."""
    ours = root_folder() / "firmware", root_folder() / "host_sim"
    for frame, number in traceback.walk_stack(inspect.currentframe()):
        path = Path(frame.f_code.co_filename)
        if not any(map(path.is_relative_to, ours)):
            return f'\n  File "{path}", line {number}, in {frame.f_code.co_name}'
    return ""


def fault_of_handler(handler: object) -> str:
    if not callable(handler):
        return f"{handler!r} is not a function. Give its name, with no brackets"
    name = getattr(handler, "__qualname__", "it")
    if inspect.iscoroutinefunction(handler) or inspect.isgeneratorfunction(handler):
        return f"{name} has async or yield, so that call would not run it"
    try:
        inspect.signature(handler).bind(0, 0)
    except TypeError:
        return f"{name} takes {inspect.signature(handler)}"
    except ValueError:  # a built-in that does not tell
        pass
    return ""
