"""The Python that the page runs: the firmware and the simulator, as source."""

import json
import zlib

from host_sim.litter import paths_in
from host_sim.loading.cpython_loader import root_folder, startup_file


def packed_sources() -> bytes:
    """Compressed JSON, from path to text."""
    root = root_folder()
    paths = paths_in(root, "firmware/**/*.py") + paths_in(root, "host_sim/**/*.py")
    sources = {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in paths}
    sources |= {name: startup_file(name).read_text("utf-8") for name in ("boot.py", "main.py")}
    return zlib.compress(json.dumps(sources).encode(), 9)
