"""Loads the firmware or a program into a simulated board, on CPython or on MicroPython."""
