"""Reports the port, and whether any program has run since the last reset."""

has_run_something = any(not name.startswith("__") for name in globals())

import json  # noqa: E402
import sys  # noqa: E402

sys.stdout.write("@tetris " + json.dumps([sys.platform, has_run_something]) + "\n")
