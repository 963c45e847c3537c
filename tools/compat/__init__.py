"""What exists only for programs that were written for an earlier release."""

import sys

from host_sim.compat.old_names import OldNames
from tools.compat.moved import MOVED

sys.meta_path.insert(0, OldNames(MOVED))
