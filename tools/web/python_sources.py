"""The Python that the page runs: the firmware, the simulator and the usual drivers, as source."""

import json
import zlib

from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import root_folder, startup_file


def packed_sources() -> bytes:
    """Compressed JSON, from path to text."""
    root = root_folder()
    folders = ("firmware", "host_sim", "lib")
    paths = [path for folder in folders for path in paths_in(root, f"{folder}/**/*.py")]
    sources = {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in paths}
    sources |= {name: startup_file(name).read_text("utf-8") for name in ("boot.py", "main.py")}
    return zlib.compress(json.dumps(sources).encode(), 9)
