"""The `tetris` command: build, flash, check, scores, bench and assets."""

# It serves the old names of our modules too. By name, so that on_board/ is checked without it.
__import__("host_sim")
