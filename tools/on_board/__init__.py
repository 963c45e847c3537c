"""MicroPython programs that the tools send to a board. They are no part of the game."""
