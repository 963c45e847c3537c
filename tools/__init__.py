"""The `tetris` command: build, flash, check, scores, bench and assets."""

import sys

if sys.implementation.name == "cpython":  # a part of bench/ runs on MicroPython
    try:
        __import__("tools.compat")  # by name, so that on_board/ is type-checked without it
    except KeyboardInterrupt:  # `python -m tools` runs this before __main__.py
        sys.exit("tetris: interrupted")
