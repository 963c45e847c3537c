"""The simulator: stand-ins for a board, models of its parts, and front ends."""

import sys

from host_sim.compat.moved import MOVED

if sys.implementation.name == "cpython":
    from host_sim.compat.old_names import OldNames

    sys.meta_path.insert(0, OldNames(MOVED))
else:
    from host_sim.compat.lazy_names import serve_old_names

    serve_old_names(MOVED)
