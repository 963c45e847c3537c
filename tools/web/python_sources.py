"""The Python that the page runs: the firmware and the simulator, as source."""

import json
import zlib

from host_sim.cpython_loader import root_folder, startup_file
from host_sim.front_ends.live import KEYS

_KEYBOARD = "host_sim/front_ends/keyboard.py"
# The page shares the window's keyboard. These are the places where that relies on CPython.
_FOR_MICROPYTHON = {
    "from host_sim.front_ends.live import KEYS, LiveBoard": f"KEYS = {KEYS!r}",
    "from collections import deque": "from collections import OrderedDict",
    "dict[str, str] = {}": "dict[str, str] = OrderedDict()",
    "deque()": "[]",
    ".popleft()": ".pop(0)",
    "{*others, *arrows[-1:]}": "set(others + arrows[-1:])",
}


def packed_sources() -> bytes:
    """Compressed JSON, from path to text."""
    root = root_folder()
    paths = sorted([*root.glob("firmware/**/*.py"), *root.glob("host_sim/**/*.py")])
    sources = {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in paths}
    sources |= {name: startup_file(name).read_text("utf-8") for name in ("boot.py", "main.py")}
    for theirs, ours in _FOR_MICROPYTHON.items():
        sources[_KEYBOARD] = sources[_KEYBOARD].replace(theirs, ours)
    return zlib.compress(json.dumps(sources).encode(), 9)
