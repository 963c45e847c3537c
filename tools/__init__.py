"""The `tetris` command: build, flash, check, scores, bench and assets."""

import host_sim  # noqa: F401 (it serves the old names of our modules too)
