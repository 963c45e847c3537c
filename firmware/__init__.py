"""Everything that runs on the board. The simulator runs the same modules."""

from firmware.compat.moved import serve_old_names

serve_old_names()
